// Adrian Kennard's cards come as React components. This writes each as an SVG file, with a stand-in for React.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const [source, folder] = process.argv.slice(2);

function createElement(tag, attributes, ...children) {
  const spelled = (name) => name.replace(/^(xlink|xmlns)(?=[A-Z])/, "$1:").replace(/^(stroke|fill)(?=[A-Z])/, "$1-");
  const written = Object.entries(attributes ?? {})
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${spelled(name) === name ? name : spelled(name).toLowerCase()}="${value}"`);
  return `<${tag}${written.join("")}>${children.join("")}</${tag}>`;
}

Object.assign(globalThis, { React: { createElement }, _extends: Object.assign });
const code = readFileSync(source, "utf8").replace(/^import .*$/gm, "");
const cards = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
mkdirSync(folder, { recursive: true });
for (const [name, card] of Object.entries(cards)) writeFileSync(`${folder}/${name.toUpperCase()}.svg`, card({}));
