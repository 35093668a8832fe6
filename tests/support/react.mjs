import { buildSync } from 'esbuild';
import { root } from '../../tools/shell.mjs';
import { page_of } from './host.mjs';

/** A page in which React renders some JSX. It loads no script but those that the JSX names. */
export function react_page(jsx) {
  const contents = `import { createRoot } from 'react-dom/client';
    createRoot(document.querySelector('main')).render(${jsx});`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: root, loader: 'jsx' },
    jsx: 'automatic',
    bundle: true,
    minify: true,
    write: false,
  });
  const address = `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`;
  return `${page_of('', null)}<script type="module" src="${address}"></script>`;
}
