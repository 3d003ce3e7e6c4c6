declare module '#engine/*' {
  const instantiate: import('./native.ts').Instantiate;
  export default instantiate;
}
