// embed.html takes commands from the page that frames it, and tells that page its events
// (docs/embedding.md#commanding-an-iframe). Any site can frame it, so nothing of a file goes out.
import type { Fields } from '../library/native.ts';
import { settings_of } from '../scene/names.ts';
import { pick } from '../scene/scene_form.ts';

const element = document.querySelector('cluster-playground')!;

/** Where the parent was at its last command. It hears nothing before its first. */
let parent_origin: string | undefined;
/** It stays set, because Undo can bring a file back, and a result can outlive its points. */
let has_had_file = false;

/** These say nothing of a file's contents. */
const COUNTS = ['index', 'total', 'line', 'panel', 'score', 'max', 'attempts', 'done'];

function set(attributes: unknown): Promise<void> {
  if (attributes?.constructor !== Object) throw new TypeError('set takes an object');
  // `table` is what marks points as a file's.
  const allowed = pick(settings_of(attributes as Fields), (name) =>
    /^(?!table$)[a-z\d_-]+$/.test(name),
  );
  const refused = Object.keys(attributes).find((name) => !(name in allowed));
  if (refused !== undefined) throw new TypeError(`"${refused}" is not a setting`);
  for (const [name, value] of Object.entries(allowed)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, typeof value === 'string' ? value : JSON.stringify(value));
  }
  return element.ready;
}

function seek(step: unknown): Promise<void> {
  if (!Number.isInteger(step)) throw new TypeError('seek takes a whole number');
  return element.seek(step as number);
}

/** Sets it, if there is a text, and reads it. */
async function progress(text: unknown): Promise<Fields> {
  if (typeof text === 'string') element.progress = text;
  else if (text !== undefined) throw new TypeError('progress takes a text, or nothing');
  await element.ready;
  return { progress: element.progress };
}

const COMMANDS = new Map<unknown, (value: unknown) => unknown>([
  ['ready', () => element.ready],
  ['set', set],
  ['seek', seek],
  ['progress', progress],
  ...(['play', 'pause', 'step', 'back', 'finish', 'reset', 'check'] as const).map(
    (method) => [method, () => element[method]()] as const,
  ),
]);

/** What may go out of an event's detail or a command's result. */
function sendable(detail: unknown): Fields {
  const fields = (detail ?? {}) as Fields;
  has_had_file ||= element.from_file;
  if (!has_had_file) return fields;
  const counts = pick(fields, (name) => COUNTS.includes(name));
  return { ...counts, withheld: true };
}

function send(message: Fields): void {
  if (parent_origin) parent.postMessage({ playground: 1, ...message }, parent_origin);
}

async function obey({ id, command, value }: Fields): Promise<void> {
  try {
    const run = COMMANDS.get(command);
    if (!run) throw new TypeError(`There is no command "${String(command)}"`);
    has_had_file ||= element.from_file;
    send({ id, reply: command, detail: sendable(await run(value)) });
  } catch (error) {
    // The playground's own messages may quote a file, and are on screen.
    const { code = 'bad_command', message } = error as { code?: string; message: string };
    send({ id, reply: command, error: code === 'bad_command' ? { code, message } : { code } });
  }
}

if (parent !== window) {
  addEventListener('message', ({ source, origin, data }: MessageEvent<Fields | null>) => {
    if (source !== parent || data?.playground !== 1) return;
    // A page on disk or in a sandbox has no origin to name.
    parent_origin = /^(null|file:)/.test(origin) ? '*' : origin;
    void obey(data);
  });
  for (const type of ['step', 'result', 'answer', 'change', 'selection', 'grade', 'error']) {
    element.addEventListener(type, (event) => {
      const { detail } = event as CustomEvent<Fields>;
      send({ event: type, detail: type === 'error' ? { code: detail.code } : sendable(detail) });
    });
  }
}
