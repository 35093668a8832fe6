/** Calls `work` until it says that none is left, and lets messages be read in between. */
export class Turns {
  // Unlike a timer, a message is not delayed. Node reads no other port while one keeps getting
  // messages, so the two ends take turns.
  readonly #channel = new MessageChannel();
  #scheduled = false;
  #count = 0;

  constructor(
    private readonly work: () => boolean,
    on_crash: (error: unknown) => void,
  ) {
    this.#channel.port1.onmessage = this.#channel.port2.onmessage = () => {
      try {
        this.#take();
      } catch (error) {
        on_crash(error);
      }
    };
  }

  /** There may be new work. */
  wake(): void {
    if (!this.#scheduled) this.#take();
  }

  stop(): void {
    this.#channel.port1.close();
  }

  #take(): void {
    this.#scheduled = this.work();
    if (this.#scheduled) this.#channel[++this.#count % 2 ? 'port1' : 'port2'].postMessage(null);
  }
}
