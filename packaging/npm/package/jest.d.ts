import type {CheckOptions, DiffOptions, File} from './index.js';

interface ImageMatchers<R> {
  toMatchGolden(golden: File, options?: DiffOptions): R;
  toConformTo(scene: File, options?: CheckOptions): R;
}

// For @types/jest, and for @jest/globals.
declare global {
  namespace jest {
    interface Matchers<R> extends ImageMatchers<R> {}
  }
}
declare module 'expect' {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends ImageMatchers<R> {}
}
