// Writes down what an OpenFL page does with one Context3D, as an s3dref scene. See docs/recording.md.
'use strict';

/** @type {any} */ (globalThis).S3drefRecorder = (() => {
  const MOST_CHARACTERS = 2 ** 28 - 256; // what a scene file may hold

  /**
   * OpenFL's enums are strings in its npm build, and positions in these lists in a Haxe build.
   * @param {string} names
   * @returns {Speller}
   */
  const oneOf = (names) => (value) => typeof value === 'number' ? names.split(' ')[value] : value;
  const BLEND = oneOf('destinationAlpha destinationColor one oneMinusDestinationAlpha oneMinusDestinationColor ' +
                      'oneMinusSourceAlpha oneMinusSourceColor sourceAlpha sourceColor zero');
  const USAGE = oneOf('dynamicDraw staticDraw');
  const COMPARE = oneOf('always equal greater greaterEqual less lessEqual never notEqual');
  const MIP = oneOf('miplinear mipnearest mipnone');
  const STAGE = oneOf('fragment vertex');
  const ACTION = oneOf('decrementSaturate decrementWrap incrementSaturate incrementWrap invert keep set zero');
  const FILTER = oneOf('anisotropic16x anisotropic2x anisotropic4x anisotropic8x linear nearest');
  const FORMAT = oneOf('bgrPacked565 bgra bgraPacked4444 compressed compressedAlpha rgbaHalfFloat');
  const FACE = oneOf('back front frontAndBack none');
  const STREAM = oneOf('bytes4 float1 float2 float3 float4');
  const WRAP = oneOf('clamp clamp_u_repeat_v repeat repeat_u_clamp_v');
  const PROFILE = oneOf('baseline baselineConstrained baselineExtended standard standardConstrained standardExtended enhanced');

  /** @typedef {(value: any) => unknown} Speller Gives an argument that is not null as a scene has it */

  /** @type {WeakMap<object, string>} */
  const ids = new WeakMap();

  /** @type {Speller} */
  const int = (value) => value | 0;
  /** @type {Speller} */
  const number = (value) => Number.isFinite(Number(value)) ? Number(value) : {number: String(Number(value))};
  /** @type {Speller} */
  const numbers = (vector) => Array.from(vector.__array ?? vector, number);
  /** @type {Speller} */
  const integers = (vector) => Array.from(vector.__array ?? vector, int);
  /** @type {Speller} */
  const matrix = ({rawData}) => ({matrix: numbers(rawData)});
  /** @type {Speller} */
  const rect = ({x, y, width, height}) => ({rect: [x, y, width, height].map(number)});
  /** @type {Speller} */
  const bytes = (array) => base64(array.b.subarray(0, array.length));

  /** @type {Speller} */
  function ref(resource) {
    if (!ids.has(resource)) throw new Error('it uses a resource that was made before the recorder, or by another context');
    return {ref: ids.get(resource)};
  }

  /** @param {Uint8Array} data */
  function base64(data) {
    let text = '';
    for (let at = 0; at < data.length; at += 8192) text += String.fromCharCode(...data.subarray(at, at + 8192));
    return {base64: btoa(text)};
  }

  /**
   * A Lime image's RGBA. Its own get_data() would turn a canvas into an array, and so change what the page uploads.
   * @param {any} image
   * @returns {ArrayLike<number>}
   */
  function pixelsOf({buffer}) {
    if (buffer.data) return buffer.data;
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(buffer.width, buffer.height).getContext('2d'));
    copy.drawImage(buffer.__srcCanvas ?? buffer.__srcImage, 0, 0);
    return copy.getImageData(0, 0, buffer.width, buffer.height).data;
  }

  /**
   * Only the corner that the texture's level takes.
   * @param {any} source A BitmapData
   * @param {number} mostWidth
   * @param {number} mostHeight
   */
  function bitmap(source, mostWidth, mostHeight) {
    const [width, height] = [Math.min(source.width, mostWidth), Math.min(source.height, mostHeight)];
    const rgba = pixelsOf(source.image);
    // Lime and WebGL premultiply an array by rounding down. A canvas, on which OpenFL also resizes, takes the nearest.
    const {data, premultiplied} = source.image.buffer;
    const round = data && source.width === mostWidth && source.height === mostHeight ? Math.floor : Math.round;
    const bgra = new Uint8Array(4 * width * height);
    for (let pixel = 0; pixel < width * height; ++pixel) {
      const from = 4 * (Math.floor(pixel / width) * source.width + pixel % width);
      const alpha = bgra[4 * pixel + 3] = source.transparent ? rgba[from + 3] : 255;
      for (let channel = 0; channel < 3; ++channel) {
        const value = rgba[from + 2 - channel];
        bgra[4 * pixel + channel] = premultiplied ? value : round(value * alpha / 255);
      }
    }
    return {width, height, bitmap: base64(bgra)};
  }

  /**
   * The arguments of a call, with those that a scene may leave out as [speller, default].
   * @typedef {(Speller | [Speller, unknown])[]} Signature
   * @typedef {{call: string, args: unknown[]}} Call
   * @typedef {Record<string, Signature | ((...values: any[]) => Call)>} Methods
   */

  /**
   * OpenFL takes null for an argument's default.
   * @param {string} call
   * @param {Signature} signature
   * @param {any[]} values
   * @returns {Call}
   */
  function spell(call, signature, values) {
    const args = signature.map((parameter, at) => {
      const [speller, fallback] = Array.isArray(parameter) ? parameter : [parameter, undefined];
      const value = values[at] ?? fallback ?? (speller === int || speller === Boolean ? 0 : null);
      return value === null ? null : speller(value);
    });
    return {call, args};
  }

  /** @param {string} what */
  const notStage3D = (what) => () => {
    throw new Error(`Stage3D has no ${what}`);
  };

  /** @type {Methods} */
  const CONTEXT = {
    clear: [[number, 0], [number, 0], [number, 0], [number, 1], [number, 1], [int, 0], [int, -1]],
    configureBackBuffer: [int, int, int, [Boolean, true]],
    createCubeTexture: [int, FORMAT, Boolean, int],
    createIndexBuffer: [int, [USAGE, 'staticDraw']],
    createProgram: [],
    createRectangleTexture: [int, int, FORMAT, Boolean],
    createTexture: [int, int, FORMAT, Boolean, int],
    createVertexBuffer: [int, int, [USAGE, 'staticDraw']],
    createVideoTexture: notStage3D('way to replay a video'),
    dispose: [[Boolean, true]],
    drawToBitmapData: (to, area, corner) =>
      spell('drawToBitmapData', [int, int, rect, [number, 0], [number, 0]], [to?.width, to?.height, area, corner?.x, corner?.y]),
    drawTriangles: [ref, int, [int, -1]],
    present: [],
    setBlendFactors: [BLEND, BLEND],
    setBlendFactorsSeparate: (source, destination, sourceAlpha, destinationAlpha) =>
      source === sourceAlpha && destination === destinationAlpha ? spell('setBlendFactors', [BLEND, BLEND], [source, destination])
                                                                 : notStage3D('separate blend factors for alpha')(),
    setColorMask: [Boolean, Boolean, Boolean, Boolean],
    setCulling: [FACE],
    setDepthTest: [Boolean, COMPARE],
    setProgram: [ref],
    setProgramConstantsFromByteArray: [STAGE, int, int, bytes, int],
    setProgramConstantsFromMatrix: [STAGE, int, matrix, Boolean],
    setProgramConstantsFromVector: [STAGE, int, numbers, [int, -1]],
    setRenderToBackBuffer: [],
    setRenderToTexture: [ref, Boolean, int, int],
    setSamplerStateAt: [int, WRAP, FILTER, MIP],
    setScissorRectangle: [rect],
    setStencilActions: [[FACE, 'frontAndBack'], [COMPARE, 'always'], [ACTION, 'keep'], [ACTION, 'keep'], [ACTION, 'keep']],
    setStencilReferenceValue: [int, [int, 255], [int, 255]],
    setTextureAt: [int, ref],
    setVertexBufferAt: [int, ref, int, [STREAM, 'float4']],
  };

  /** @param {ArrayBufferView} view */
  const typedArray = (view) => base64(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));

  /**
   * @param {Speller} vector
   * @param {number} bytesEach
   * @returns {Methods}
   */
  const bufferMethods = (vector, bytesEach) => ({
    uploadFromByteArray: [bytes, int, int, int],
    uploadFromTypedArray: (view) =>
      ({call: 'uploadFromByteArray', args: [typedArray(view), 0, 0, Math.floor(view.byteLength / bytesEach)]}),
    uploadFromVector: [vector, int, int],
  });

  /**
   * @param {number} width
   * @param {number} height
   * @param {Signature} place The side and the mip level, as far as the texture has them
   * @returns {Methods}
   */
  const textureMethods = (width, height, place) => ({
    uploadCompressedTextureFromByteArray: [bytes, int, Boolean],
    uploadFromBitmapData(source, ...rest) {
      if (rest[place.length]) notStage3D('generateMipmap')();
      const level = rest[place.length - 1] ?? 0;
      const corner = () => bitmap(source, Math.max(1, width >> level), Math.max(1, height >> level));
      return spell('uploadFromBitmapData', [corner, ...place], [source, ...rest]);
    },
    uploadFromByteArray: [bytes, int, ...place],
    uploadFromTypedArray: (view, ...rest) => spell('uploadFromByteArray', [typedArray, int, ...place], [view, 0, ...rest]),
  });

  /** @type {Record<string, (...args: any[]) => Methods>} Of what each call creates, given its arguments */
  const RESOURCES = {
    createCubeTexture: (size) => textureMethods(size, size, [int, int]),
    createIndexBuffer: () => bufferMethods(integers, 2),
    createProgram: () => ({upload: [bytes, bytes], uploadSources: notStage3D('GLSL')}),
    createRectangleTexture: (width, height) => textureMethods(width, height, []),
    createTexture: (width, height) => textureMethods(width, height, [int]),
    createVertexBuffer: (_, words) => bufferMethods(numbers, 4 * words),
  };

  return class S3drefRecorder {
    /** @type {string[]} */
    #calls = [];
    #characters = 0;
    #resources = 0;
    #checksErrors = false;
    #insideCall = false; // OpenFL's methods call each other
    /** @type {Error | undefined} Why the recording stopped; the page goes on */
    obstacle;
    /** How many it has so far. */
    frames = 0;
    #finish = () => {};
    /** @type {any} */
    #context;
    /** @type {unknown} */
    #profile = 'baseline';
    #framesLeft;

    /**
     * @param {any} target A Stage3D that has no context yet, or a Context3D that has not been used
     * @param {{frames?: number}} [options]
     */
    constructor(target, {frames = 60} = {}) {
      this.#framesLeft = frames;
      /** Settles after the last frame, or when recording cannot go on. */
      this.finished = new Promise((resolve) => (this.#finish = () => resolve(this)));
      const context = target.requestContext3D ? target.context3D : target;
      if (context) {
        this.#begin(context);
        return;
      }
      // This comes before every listener, whatever its priority.
      Object.defineProperty(target, 'context3D', {configurable: true, get: () => null, set: (value) => {
        if (!value) return;
        Object.defineProperty(target, 'context3D', {value, writable: true});
        this.#begin(value);
      }});
    }

    /** @param {any} context */
    #begin(context) {
      if (context.backBufferWidth > 0) throw new Error('s3dref: this context is in use; give the recorder the Stage3D, before it has one');
      this.#context = context;
      this.#profile = PROFILE(context.profile);
      this.#watch(context, CONTEXT);
    }

    /** The scene so far. Throws if a scene cannot say what the page did. */
    text() {
      if (this.obstacle) throw this.obstacle;
      return `{"stage3d": 1, "profile": "${this.#profile}", "order": "gpu", "calls": [\n${this.#calls.join(',\n')}\n]}\n`;
    }

    /** Offers the scene as a download. */
    save(name = 'scene.json') {
      const href = URL.createObjectURL(new Blob([this.text()], {type: 'application/json'}));
      Object.assign(document.createElement('a'), {href, download: name}).click();
    }

    /**
     * @param {any} target
     * @param {Methods} methods
     */
    #watch(target, methods) {
      for (const [name, method] of Object.entries(methods)) {
        const original = target[name];
        if (!original) continue;
        const describe = (/** @type {any[]} */ values) => Array.isArray(method) ? spell(name, method, values) : method(...values);
        target[name] = (/** @type {any[]} */ ...values) => {
          if (this.#insideCall || this.#framesLeft <= 0) return original.apply(target, values);
          const id = name in RESOURCES ? name.replace('create', '') + ++this.#resources : undefined;
          this.#note(name, () => ({on: ids.get(target), ...describe(values), id}));
          this.#insideCall = true;
          try {
            const result = original.apply(target, values);
            if (id && result) {
              ids.set(result, id);
              this.#watch(result, {...RESOURCES[name](...values), dispose: []});
            }
            return result;
          } finally {
            this.#insideCall = false;
          }
        };
      }
    }

    /**
     * @param {string} name
     * @param {() => object} describe
     */
    #note(name, describe) {
      try {
        const checks = Boolean(this.#context.get_enableErrorChecking());
        if (checks !== this.#checksErrors) this.#add({set: 'enableErrorChecking', args: [checks]});
        this.#checksErrors = checks;
        this.#add(describe());
        if (name === 'present' || name === 'drawToBitmapData') {
          --this.#framesLeft;
          ++this.frames;
        }
      } catch (error) {
        this.obstacle = new Error(`s3dref cannot record call ${this.#calls.length} (${name}): ${/** @type {Error} */ (error).message}`);
        this.#framesLeft = 0;
      }
      if (this.#framesLeft <= 0) this.#finish();
    }

    /** @param {object} call */
    #add(call) {
      const line = JSON.stringify(call);
      this.#characters += line.length + 2;
      if (this.#characters > MOST_CHARACTERS) throw new Error('a scene file holds at most 256 MiB');
      this.#calls.push(line);
    }
  };
})();
