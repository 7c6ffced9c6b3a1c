// Loaded into each Node process that a test starts. V8 otherwise spends as long optimising PGlite's
// WebAssembly as a short-lived process spends running it.
process.getBuiltinModule('node:v8').setFlagsFromString('--liftoff-only');
