import { hash } from 'node:crypto';
import { readText } from '../../host/files/files.ts';
import { packagePath } from '../../host/package.ts';
import { escapeHtml, visible } from '../text.ts';

/** Serialises to JSON that cannot close its `<script>` element, with hidden characters escaped. */
export const embedJson = (data: unknown): string =>
  JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'string' ? visible(value) : value,
  ).replaceAll('<', '\\u003c');

interface PageParts {
  /** The folder in `../browser/` that has the page's script and styles. */
  name: 'results' | 'profile' | 'coverage';
  title: string;
  /** HTML in which every user's text is already escaped. */
  body: string;
  /** The pieces of one JSON value, made with `embedJson`. */
  data: Iterable<string>;
}

/** Yields a page in one file. Its policy lets it run only its own script, and request nothing. */
export function* offlineDocument({ name, title, body, data }: PageParts): Generator<string> {
  const bundle = (type: string): string => readText(packagePath('dist/browser', `${name}.${type}`));
  const script = bundle('js');
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${bundle('css')}</style>
</head>
<body>
${body}
<script id="data" type="application/json">`;
  yield* data;
  yield `</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
