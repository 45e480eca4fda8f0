/** Compiled by build.js. */
declare module "motion.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
