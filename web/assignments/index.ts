import attackAgainstProof from './attack-against-proof.json' with { type: 'json' };
import deeppolyByHand from './deeppoly-by-hand.json' with { type: 'json' };
import intervals from './intervals.json' with { type: 'json' };
import robustTraining from './robust-training.json' with { type: 'json' };
import rotations from './rotations.json' with { type: 'json' };

/** The teachers' copies of a short course, in its order. */
export const examples: unknown[] = [intervals, deeppolyByHand, attackAgainstProof, robustTraining, rotations];
