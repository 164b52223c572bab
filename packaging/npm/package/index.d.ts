// Options and results are those of the commands, in camel case: see `npx s3dref COMMAND --help`. Each function waits
// for its result, and throws on bad input.

export type File = string | URL;
/** A PNG, JPEG or WebP file, or its bytes. */
export type Picture = File | Uint8Array;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface RenderOptions {
  /** From 0; by default the last. */
  frame?: number;
  buffer?: 'colour' | 'depth' | 'stencil';
  order?: 'documented' | 'gpu';
  threads?: number;
  /** In seconds. */
  timeout?: number;
}

export interface Frame {
  png: Uint8Array;
  frame: number;
  width: number;
  height: number;
  hash: string;
  /** Such as a dropped draw. */
  warnings: string[];
}

interface JudgingOptions {
  /** Rectangles to leave out. */
  ignore?: Box[];
  /** A PNG file, in which what is painted is left out. */
  mask?: string;
  /** A PNG file to write, which marks the pixels that fail. */
  output?: string;
  /** An HTML page to write. */
  report?: string;
  /** A folder for a failure's pictures. */
  pictures?: string;
}

/** By default any change fails. */
export interface DiffOptions extends JudgingOptions {
  /** Forgives channels within this many of 255 levels. */
  tolerance?: number;
  /** Forgives colours that look this close, from 0 to 1; 0.1 is usual. */
  threshold?: number;
  ignoreAntialiasing?: boolean;
  maxOutliers?: number;
  maxPixels?: number;
  maxRatio?: number;
}

/** The figures are absent where no pixels were compared, as with two sizes. */
export interface DiffResult {
  passed: boolean;
  message: string;
  warnings: string[];
  boundingBox: Box | null;
  comparedPixels?: number;
  differingPixels?: number;
  forgivenPixels?: number;
  ignoredPixels?: number;
  outliers?: number;
  maxDifference?: number;
  psnr?: number | null;
}

/** What is not said of the GPU is searched for. */
export interface CheckOptions extends JudgingOptions {
  frame?: number;
  precision?: 'strict' | 'desktop' | 'mobile';
  subpixelBits?: number;
  samples?: number[];
  /** Where the frame starts in a larger picture. */
  origin?: [x: number, y: number];
  minJudged?: number;
  noSuspects?: boolean;
  /** In seconds. */
  timeout?: number;
}

export interface CheckResult {
  passed: boolean;
  verdict: 'passed' | 'failed' | 'inconclusive';
  /** The diagnosis. */
  messages: string[];
  warnings: string[];
  frame: number;
  failedPixels: number;
  judgedShare: number;
  boundingBox: Box | null;
  worstPixel: {x: number, y: number} | null;
  likelyDraw: {call: number, line: number} | null;
  suspect: {name: string, message: string, explains: 'all' | 'most', pixelsLeft: number} | null;
}

export function render(scene: File, options?: RenderOptions): Frame;
/** With `update`, a picture that fails or is new replaces the expected file. */
export function diff(expected: Picture, actual: Picture, options?: DiffOptions & {update?: boolean}): DiffResult;
/** Whether a conformant GPU could have drawn the image for the scene. */
export function check(scene: File, image: Picture, options?: CheckOptions): CheckResult;
/** Of the native program. */
export function programPath(): string;

/** A failure leaves its pictures in `s3dref-failures/`. With `S3DREF_UPDATE=1`, the golden is stored instead. */
export function assertMatchesGolden(actual: Picture, golden: File, options?: DiffOptions): void;
/** A failure has the diagnosis, and leaves its pictures in `s3dref-failures/`. */
export function assertConforms(actual: Picture, scene: File, options?: CheckOptions): void;

/** The same two, for `expect.extend`. */
export const matchers: {
  toMatchGolden(actual: Picture, golden: File, options?: DiffOptions): {pass: boolean, message(): string};
  toConformTo(actual: Picture, scene: File, options?: CheckOptions): {pass: boolean, message(): string};
};

export {};
