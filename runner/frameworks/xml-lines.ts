// Frameworks write XML one tag to a line, and tests print in between, so it is read by lines.

const ENTITIES: Record<string, string> = {
  lt: '<',
  gt: '>',
  amp: '&',
  quot: '"',
  apos: "'",
  sol: '/',
};

export const fromXml = (text: string): string =>
  text.replace(/&(lt|gt|amp|quot|apos|sol);/g, (whole, name: string) => ENTITIES[name] ?? whole);

export type XmlAttributes = Partial<Record<string, string>>;

/** Gives the attributes of the element, if it starts on this line. */
export function attributesIn(line: string, element: string): XmlAttributes | undefined {
  const start = line.lastIndexOf(`<${element} `);
  if (start < 0) return undefined;
  const pairs = line.slice(start).matchAll(/ (\w+)="([^"]*)"/g);
  return Object.fromEntries(
    Array.from(pairs, ([, name = '', value = '']) => [name, fromXml(value)]),
  );
}
