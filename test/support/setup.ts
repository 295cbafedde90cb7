import fc from 'fast-check';

// Property tests are seeded; FC_SEED explores further.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1) });
