// A session with an LMS, through the run-time API of SCORM 1.2.

interface Api {
  LMSInitialize(empty: ''): unknown;
  LMSGetValue(name: string): unknown;
  LMSSetValue(name: string, value: string): unknown;
  LMSCommit(empty: ''): unknown;
  LMSFinish(empty: ''): unknown;
}

function api_above(frame: Window | null): Api | undefined {
  if (!frame) return undefined;
  try {
    const { API } = frame as Window & { API?: Api };
    if (API) return API;
  } catch {
    // A frame of another origin may lie between the page and the LMS's own.
  }
  return frame.parent === frame ? undefined : api_above(frame.parent);
}

/** The standard says "true", and some give a boolean or throw. */
function succeeds(call: () => unknown): boolean {
  try {
    return String(call()) === 'true';
  } catch {
    return false;
  }
}

export class Lms {
  readonly #began = performance.now();

  private constructor(private readonly api: Api) {}

  /** Nothing, if the page is not in an LMS or is turned away by it. */
  static connect(): Lms | undefined {
    const api = api_above(window) ?? api_above(window.top?.opener as Window | null);
    return api && succeeds(() => api.LMSInitialize('')) ? new Lms(api) : undefined;
  }

  get(name: string): string {
    return String((this.api.LMSGetValue(name) as string | number | undefined) ?? '');
  }

  /** Whether the LMS has taken and stored them all. */
  save(values: Record<string, string>): boolean {
    const time = new Date(performance.now() - this.#began).toISOString().slice(11, 19);
    // Only a session that ends in "suspend" is resumed.
    const all = { ...values, 'cmi.core.session_time': time, 'cmi.core.exit': 'suspend' };
    const taken = Object.entries(all).map(([name, value]) =>
      succeeds(() => this.api.LMSSetValue(name, value)),
    );
    return succeeds(() => this.api.LMSCommit('')) && taken.every(Boolean);
  }

  finish(): void {
    succeeds(() => this.api.LMSFinish(''));
  }
}
