/**
 * DEFLATE's preset dictionary: text that most documents repeat, so that a short one does not pay for its field names.
 * Every stored link depends on each byte of it. It never changes.
 */
export const dictionary = new TextEncoder().encode(
  [
    '{"#":"text","n":{"#":"float64","n":{"#":"float32","n":{"values":{"#":"level32","n":"#":"table","n":',
    '"normalisation":{"mean":[0.1307],"std":[0.3081]},"featureNames":["classNames":["0","1","2","3","4","5","6","7",',
    '"8","9"],"lighting":{"brightness":[-0.1,0.1],"contrast":[0.9,1.1]},"geometry":{"rotate":[-10,10],"translateX":',
    '[-1,1],"translateY":[-1,1],"scale":[0.9,1.1],"shear":"bounds":"boxes"},{"kind":"l0","pixels":{"kind":"l2","eps":',
    '{"kind":"patch","width":"at":{"x":"y":{"kind":"box","lower":[-1,-1],"upper":[1,1]}},"property":{"kind":"linear",',
    '"constraints":[{"coefficients":[1,-1],"constant":0}]},"rivals":["channels-last","url":"https://.github.io/',
    'input"Gemm*transB"Relu"MatMul"Add"weight.bias output{"version":1,"kind":"vnnlib","text":"(declare-const X_0 Real)',
    '\\n(declare-const X_1 Real)\\n(declare-const Y_0 Real)\\n(declare-const Y_1 Real)\\n(assert (>= X_0 -1.0))\\n',
    '(assert (<= X_0 1.0))\\n(assert (or (and (<= Y_0 Y_1))\\n"},"method":"interval""zonotope""optimized""deeppoly",',
    '"arithmetic":"exact""verdict":"unknown","reason":"imprecise""budget""timeout""verdict":"falsified","witness":',
    '{"anchors":{"#":"byte","n":784},"others":[],"parameters":{"radius":{"certified":"falsified":',
    '{"model":{"sha256":{"#":"hex","n":32},"name":"mnist-.onnx","files":{"onnx":{"#":"bytes","n":}}},"problem":',
    '{"version":1,"kind":"local","input":{"values":{"#":"level","n":784},"picture":{"width":28,"height":28,',
    '"channels":1,"layout":"channels-first","range":[0,1]}},"region":{"noise":{"kind":"linf","eps":0.0,"mask":',
    '{"#":"byte","n":784}}},"property":{"kind":"class","label":}},"options":{"method":"complete","arithmetic":',
    '"float32","seed":0,"budget":},"claim":{"engine":"0.1.0","verdict":"certified","reason":null,"margin":0.',
    ',"digest":{"#":"hex","n":32}}}',
  ].join(''),
);
