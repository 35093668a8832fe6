// A line across the top of a packed page, for what has gone wrong between it and the LMS.
import { say } from '../homework/words.ts';

let shown: { banner: HTMLElement; key: string } | undefined;

export function hide_banner(): void {
  shown?.banner.remove();
  shown = undefined;
}

export function show_banner(key: 'no_lms' | 'not_saved' | 'review', retry?: () => void): void {
  if (shown?.key === key) return;
  hide_banner();
  const language = document.documentElement.lang || navigator.language;
  const banner = Object.assign(document.createElement('div'), { role: 'alert' });
  banner.style.cssText = `position: sticky; top: 0; z-index: 1000; margin-bottom: 8px; padding: 10px 14px;
    background: #fff3dc; color: #6e4300; font: 15px/1.5 system-ui, sans-serif`;
  banner.append(say(language, key), ' ');
  if (retry) {
    const button = banner.appendChild(document.createElement('button'));
    Object.assign(button, { textContent: say(language, 'retry'), onclick: retry });
  }
  document.body.prepend(banner);
  shown = { banner, key };
}
