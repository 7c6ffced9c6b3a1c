// The core alone has no typings of its own. It leaves out the CSS plug-in, which a canvas does not need.
declare module 'gsap/gsap-core' {
  export { gsap } from 'gsap';
}
