import { byId, onPress, setAvailable } from '../shared/dom.js';

/** The first steps are slow enough to follow, and a long trace then gathers pace. */
const pauseAt = (position: number) => 380 * Math.min(1, (24 / position) ** 2);

/** The position in a trace, and the controls that move it. */
export class Player {
  readonly #slider = byId('input', 'position');
  readonly #play = byId('button', 'play');
  readonly #back = byId('button', 'back');
  readonly #step = byId('button', 'step');
  readonly #readout = byId('span', 'position-text');
  readonly #draw: (position: number) => void;
  #length = 0;
  /** `Infinity` follows the end of a trace that is still growing. */
  #wanted = 0;
  #timer: number | undefined;

  constructor(draw: (position: number) => void) {
    this.#draw = draw;
    onPress(this.#play, () => (this.#timer === undefined ? this.play() : this.seek(this.#position)));
    onPress(this.#back, () => this.seek(this.#position - 1));
    onPress(this.#step, () => this.seek(this.#position + 1));
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
  }

  get #position(): number {
    return Math.min(this.#wanted, this.#length);
  }

  setLength(length: number): void {
    this.#length = length;
    this.#show();
  }

  seek(position: number): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#wanted = position;
    this.#show();
  }

  play(): void {
    this.#playFrom(this.#position === this.#length ? 0 : this.#position);
  }

  #playFrom(position: number): void {
    clearTimeout(this.#timer);
    this.#wanted = position;
    const next = () => (position + 1 < this.#length ? this.#playFrom(position + 1) : this.seek(Infinity));
    this.#timer = setTimeout(next, pauseAt(position));
    this.#show();
  }

  #show(): void {
    const position = this.#position;
    this.#slider.max = String(this.#length);
    this.#slider.value = String(position);
    this.#readout.textContent = `${position} / ${this.#length}`;
    this.#play.textContent = this.#timer === undefined ? 'Play' : 'Pause';
    setAvailable(this.#play, this.#length > 0);
    setAvailable(this.#back, position > 0);
    setAvailable(this.#step, position < this.#length);
    this.#draw(position);
  }
}
