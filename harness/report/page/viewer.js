'use strict';
/* exported Viewer */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{title: string, bounding_box: Box | null, pictures?: Picture[]}} Exhibit
 */

const BLINK_MILLISECONDS = 500;
const MAX_SCALE = 128;
const GRID_FROM_SCALE = 12;
const VALUES_FROM_SCALE = 48;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function create(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Shows an exhibit's pictures in panes that zoom and pan together. */
class Viewer {
  /** @type {DecodedPicture[]} */ #pictures = [];
  /** @type {Exhibit | undefined} */ #exhibit;
  /** @type {{x: number, y: number} | undefined} */ #pointed;
  #chosenMode = 'side';
  #blinkPhase = 0;
  /** The point of the image in the middle of each pane, and the size of a pixel on the screen. */
  #view = {x: 0, y: 0, scale: 1};
  #fitted = true;
  #split = /** @type {HTMLInputElement} */ (byId('split'));
  #modeButtons = [...byId('modes').querySelectorAll('button')];

  constructor() {
    for (const button of this.#modeButtons) button.onclick = () => this.#layOut(button.value);
    this.#split.oninput = () => this.#draw();
    byId('zoom-in').onclick = () => this.#zoom(2, this.#view);
    byId('zoom-out').onclick = () => this.#zoom(0.5, this.#view);
    byId('fit').onclick = () => this.#frame(null);
    byId('focus').onclick = () => this.#frame(this.#exhibit?.bounding_box ?? null);
    new ResizeObserver(() => this.#layOut()).observe(byId('panes'));
    setInterval(() => {
      this.#blinkPhase ^= 1;
      if (this.#mode === 'blink') this.#draw();
    }, BLINK_MILLISECONDS);
  }

  /** @param {Exhibit | undefined} exhibit */
  async show(exhibit) {
    this.#exhibit = exhibit;
    this.#pictures = [];
    byId('panes').replaceChildren();
    byId('viewer').hidden = !exhibit;
    const pictures = await Promise.all((exhibit?.pictures ?? []).map(decodePicture)).catch((error) => {
      if (this.#exhibit === exhibit) byId('panes').replaceChildren(error.message);
      return [];
    });
    if (this.#exhibit !== exhibit) return;
    this.#pictures = pictures;
    this.#pointed = undefined;
    this.#fitted = true;
    byId('focus').toggleAttribute('disabled', !exhibit?.bounding_box);
    this.#layOut();
  }

  /** @param {string} mode */
  #picturesFor(mode) {
    const titles = mode === 'difference' ? [mode] : ['expected', 'actual'];
    const wanted = this.#pictures.filter((picture) => mode === 'side' || titles.includes(picture.title));
    return mode === 'side' || wanted.length === titles.length ? wanted : [];
  }

  get #mode() {
    return this.#picturesFor(this.#chosenMode).length > 0 ? this.#chosenMode : 'side';
  }

  #layOut(mode = this.#chosenMode) {
    this.#chosenMode = mode;
    if (this.#pictures.length === 0) return;
    for (const button of this.#modeButtons) {
      button.disabled = this.#picturesFor(button.value).length === 0;
      button.setAttribute('aria-pressed', String(button.value === this.#mode));
    }
    this.#split.hidden = this.#mode !== 'slider';
    const count = this.#mode === 'side' ? this.#pictures.length : 1;
    if (byId('panes').childElementCount !== count) {
      byId('panes').replaceChildren(...Array.from({length: count}, () => this.#makePane()));
    }
    if (this.#fitted) this.#frame(null);
    else this.#draw();
  }

  #makePane() {
    const canvas = create('canvas');
    /** @param {MouseEvent} event */
    const imagePoint = (event) => ({
      x: this.#view.x + (event.offsetX - canvas.clientWidth / 2) / this.#view.scale,
      y: this.#view.y + (event.offsetY - canvas.clientHeight / 2) / this.#view.scale,
    });
    let grabbed = {x: 0, y: 0};
    let holdsSlider = false;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      grabbed = imagePoint(event);
      const sliderX = (canvas.clientWidth * this.#split.valueAsNumber) / 100;
      holdsSlider = this.#mode === 'slider' && (this.#fitted || Math.abs(event.offsetX - sliderX) < 20);
    };
    canvas.onpointermove = (event) => {
      const point = imagePoint(event);
      if (!canvas.hasPointerCapture(event.pointerId)) {
        this.#pointed = {x: Math.floor(point.x), y: Math.floor(point.y)};
      } else if (holdsSlider) {
        this.#split.valueAsNumber = (100 * event.offsetX) / canvas.clientWidth;
      } else {
        this.#view.x += grabbed.x - point.x;
        this.#view.y += grabbed.y - point.y;
        this.#fitted = false;
      }
      this.#draw();
    };
    canvas.ondblclick = (event) => this.#zoom(4, imagePoint(event));
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(2 ** (-event.deltaY / 240), imagePoint(event));
    };
    return create('figure', create('figcaption'), canvas);
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} anchor The point of the image that stays in place.
   */
  #zoom(factor, anchor) {
    const {x, y, scale: before} = this.#view;
    const scale = Math.min(Math.max(before * factor, 1 / 64), MAX_SCALE);
    const shrink = before / scale;
    this.#view = {x: anchor.x + (x - anchor.x) * shrink, y: anchor.y + (y - anchor.y) * shrink, scale};
    this.#fitted = false;
    this.#draw();
  }

  /** @param {Box | null} part Null for the whole image. */
  #frame(part) {
    const canvas = byId('panes').querySelector('canvas');
    if (!canvas) return;
    const width = Math.max(...this.#pictures.map((picture) => picture.data.width));
    const height = Math.max(...this.#pictures.map((picture) => picture.data.height));
    const box = part ?? {x: 0, y: 0, width, height};
    const room = Math.min(canvas.clientWidth / box.width, canvas.clientHeight / box.height) * 0.96;
    const scale = room < 2 ? room : Math.min(Math.floor(room), MAX_SCALE / 2);
    this.#view = {x: box.x + box.width / 2, y: box.y + box.height / 2, scale};
    this.#fitted = !part;
    this.#draw();
  }

  #draw() {
    const pictures = this.#picturesFor(this.#mode);
    byId('panes').querySelectorAll('canvas').forEach((canvas, index) => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
      context.scale(devicePixelRatio, devicePixelRatio);
      const caption = /** @type {Element} */ (canvas.previousElementSibling);
      const picture = pictures[this.#mode === 'blink' ? this.#blinkPhase : index];
      this.#drawPicture(context, picture);
      caption.textContent = `${picture.title} · ${picture.data.width} × ${picture.data.height}`;
      if (this.#mode !== 'slider') return;
      this.#drawRightOfSlider(context, pictures[1]);
      caption.textContent = 'expected on the left, actual on the right';
    });
    byId('zoom').textContent = `${Math.round(this.#view.scale * 100)}%`;
    this.#showValues();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {DecodedPicture} picture
   */
  #drawRightOfSlider(context, picture) {
    const {clientWidth: width, clientHeight: height} = context.canvas;
    const x = (width * this.#split.valueAsNumber) / 100;
    context.save();
    context.beginPath();
    context.rect(x, 0, width, height);
    context.clip();
    context.clearRect(0, 0, width, height);
    this.#drawPicture(context, picture);
    context.restore();

    context.beginPath();
    context.rect(x - 1, 0, 2, height);
    context.roundRect(x - 6, height / 2 - 20, 12, 40, 6);
    context.strokeStyle = '#fff';
    context.fillStyle = '#2860d8';
    context.stroke();
    context.fill();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {DecodedPicture} picture
   */
  #drawPicture(context, picture) {
    const {clientWidth, clientHeight} = context.canvas;
    const {width, height} = picture.data;
    const {scale} = this.#view;
    const left = Math.round(clientWidth / 2 - this.#view.x * scale);
    const top = Math.round(clientHeight / 2 - this.#view.y * scale);
    context.save();
    context.translate(left, top);
    context.fillStyle = chequeredPattern(context);
    context.fillRect(0, 0, width * scale, height * scale);
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(picture.bitmap, 0, 0, width * scale, height * scale);

    context.strokeStyle = '#80808050';
    context.strokeRect(-0.5, -0.5, width * scale + 1, height * scale + 1);
    if (scale >= GRID_FROM_SCALE) {
      for (let y = Math.max(0, Math.floor(-top / scale)); y < height && top + y * scale < clientHeight; ++y) {
        for (let x = Math.max(0, Math.floor(-left / scale)); x < width && left + x * scale < clientWidth; ++x) {
          context.strokeRect(x * scale, y * scale, scale, scale);
          if (scale >= VALUES_FROM_SCALE) this.#labelPixel(context, picture, x, y);
        }
      }
    }
    if (this.#pointed && scale >= 4 && pixelAt(picture, this.#pointed.x, this.#pointed.y).length > 0) {
      context.strokeStyle = '#00c8ff';
      context.lineWidth = 2;
      context.strokeRect(this.#pointed.x * scale, this.#pointed.y * scale, scale, scale);
    }
    context.restore();
  }

  /**
   * Writes a pixel's values inside it; in the difference, actual less expected.
   * @param {CanvasRenderingContext2D} context
   * @param {DecodedPicture} picture
   * @param {number} x
   * @param {number} y
   */
  #labelPixel(context, picture, x, y) {
    const {scale} = this.#view;
    const values = pixelAt(picture, x, y);
    const [red, green, blue, alpha] = values;
    const labels = picture.title === 'difference' ? this.#changeAt(x, y).map(withSign) : values.map(String);
    context.fillStyle = alpha < 128 || 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? '#000' : '#fff';
    context.font = `${Math.min(scale / 5.5, 14)}px monospace`;
    context.textAlign = 'center';
    labels.forEach((label, channel) => {
      context.fillText(`${'RGBA'[channel]}${label.padStart(5)}`, (x + 0.5) * scale, (y + 0.26 + 0.2 * channel) * scale);
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number[]} Nothing unless both images have the pixel.
   */
  #changeAt(x, y) {
    const [expected = [], actual = []] = this.#picturesFor('blink').map((picture) => pixelAt(picture, x, y));
    return expected.length === actual.length ? actual.map((value, channel) => value - expected[channel]) : [];
  }

  #showValues() {
    const {x, y} = this.#pointed ?? {x: -1, y: -1};
    const change = this.#changeAt(x, y);
    /** @param {string[]} labels */
    const channels = (labels) => labels.map((label, channel) => {
      const element = create('b', label.padStart(4));
      element.classList.toggle('changed', Boolean(change[channel]));
      return element;
    });
    const parts = this.#pictures.flatMap((picture) => {
      const values = pixelAt(picture, x, y);
      if (picture.title === 'difference' || values.length === 0) return [];
      const swatch = create('i');
      swatch.style.background = `rgb(${values.slice(0, 3).join(' ')} / ${values[3] / 255})`;
      return [create('span', swatch, picture.title, ...channels(values.map(String)))];
    });
    if (change.some(Boolean)) parts.push(create('span', 'change', ...channels(change.map((value) => ` ${withSign(value)}`))));
    const place = parts.length > 0 ? `${x},${y}` : 'Point at a pixel for its RGBA values. Scroll to zoom, drag to pan.';
    byId('values').replaceChildren(create('span', place), ...parts);
  }
}

/** @param {number} value */
function withSign(value) {
  return value > 0 ? `+${value}` : String(value);
}

/**
 * What shows through a translucent picture.
 * @param {CanvasRenderingContext2D} context
 */
function chequeredPattern(context) {
  const tile = Object.assign(create('canvas'), {width: 16, height: 16});
  const painter = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
  painter.fillStyle = '#fff';
  painter.fillRect(0, 0, 16, 16);
  painter.fillStyle = '#ddd';
  painter.fillRect(0, 0, 8, 8);
  painter.fillRect(8, 8, 8, 8);
  return /** @type {CanvasPattern} */ (context.createPattern(tile, 'repeat'));
}
