// What the Share dialog's Homework asks of the browser (src/features/sharing/homework.cpp).
import type * as FromScene from '../homework/from_scene.ts';
import type { Fields } from '../library/native.ts';
import { asset, load_script, script_source } from '../runtime/assets.ts';
import { connect_engine } from '../runtime/engine_pool.ts';
import { language_of } from '../runtime/language.ts';
import { load_runtime } from '../runtime/ui_module.ts';
import type { Caller } from './caller.ts';
import { download } from './files.ts';

export async function homework(detail: Fields, { element }: Caller): Promise<void> {
  const attributes = detail.attributes as Fields;
  const scene = { attributes, title: String(detail.title), language: language_of(element) };
  const name = String(attributes.algorithm);
  const make = await load_script<typeof FromScene>('homework');
  if (detail.kind === 'scorm') {
    const kit = await load_script<FromScene.Kit>('kit');
    return download(`${name}.scorm.zip`, await make.scorm(scene, { kit, asset, script_source }));
  }
  const students = String(detail.students);
  const sheets = await make.worksheets(scene, students, await load_runtime(), connect_engine);
  download(`${name}.worksheets.html`, sheets);
}
