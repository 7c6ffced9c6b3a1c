export const decibels = (amplitude) => 20 * Math.log10(amplitude);

export const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

export const mean = (samples) => samples.reduce((sum, sample) => sum + sample, 0) / samples.length;

/** RMS in dBFS. */
export function level(samples) {
  let energy = 0;
  for (let i = 0; i < samples.length; i++) energy += samples[i] ** 2;
  return decibels(Math.sqrt(energy / samples.length));
}

/** The level of the loudest tenth of a second. */
export function loudest(samples, rate) {
  let most = -Infinity;
  for (let start = 0; start + rate / 10 <= samples.length; start += rate / 100) {
    most = Math.max(most, level(samples.subarray(start, start + rate / 10)));
  }
  return most;
}

export const steps = (samples) => samples.subarray(1).map((sample, i) => sample - samples[i]);

export function correlation(a, b) {
  const dot = (x, y) => x.reduce((sum, sample, i) => sum + sample * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** The strength of one frequency, by a Fourier sum under a Hann window. */
export function strength(samples, rate, hertz) {
  let real = 0;
  let imaginary = 0;
  for (let i = 0; i < samples.length; i++) {
    const windowed = samples[i] * Math.sin((Math.PI * i) / samples.length) ** 2;
    real += windowed * Math.cos((2 * Math.PI * hertz * i) / rate);
    imaginary += windowed * Math.sin((2 * Math.PI * hertz * i) / rate);
  }
  return Math.hypot(real, imaginary);
}

/** Which of the `detunings`, in cents from `hertz`, is strongest. */
export function strongest(samples, rate, hertz, detunings) {
  const strengths = detunings.map((cents) => strength(samples, rate, hertz * 2 ** (cents / 1200)));
  return detunings[strengths.indexOf(Math.max(...strengths))];
}

/** A rough small speaker: two first-order high-pass stages at 400 Hz. */
export function throughPhone(samples, rate) {
  const keep = 1 / (1 + (2 * Math.PI * 400) / rate);
  const highPass = (input) => {
    let out = 0;
    return steps(input).map((step) => (out = keep * (out + step)));
  };
  return highPass(highPass(samples));
}
