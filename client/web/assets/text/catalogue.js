// The catalogue of text in the player's language. Package client/internal/text has the files, and reads them alike.

import { fetchData } from "../data.js";
import { setting } from "../settings.js";

/** @typedef {typeof import("../../../internal/text/languages/en.json")} English */
/** @typedef {keyof English} Section */
/**
 * @template Key
 * @typedef {Key extends `${infer Stem}_${Intl.LDMLPluralRule}` ? Stem : Key} WithoutPlural
 */
/** @typedef {{[S in Section]: `${S}.${WithoutPlural<keyof English[S] & string>}`}[Section]} Id */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {{tag: string, entries: Map<string, string>, plurals: Intl.PluralRules, whole?: boolean}} Catalogue */

export const ENGLISH = "en";

/** @type {Record<string, string>} What each language calls itself, by its tag. */
export let languages = {};
/** @type {Catalogue[]} The player's language, then English for whatever that lacks. */
let catalogues = [];
/** Whether a module has been fetched on demand, and may speak at any time. */
let wholeWanted = false;

/**
 * Must finish before anything is said.
 * @param {string} wish a language that comes before the player's own
 */
export async function loadText(wish = "") {
  const english = load(ENGLISH);
  languages = await fetchData("languages.json");
  const tag = [wish, setting("language"), ...navigator.languages].map(match).find(Boolean) ?? ENGLISH;
  const own = tag === ENGLISH ? undefined : await load(tag).catch(() => undefined);
  const chosen = own ? [own, await english] : [await english];
  if (wholeWanted) await Promise.all(chosen.map(complete));
  catalogues = chosen;
}

/**
 * The language with the longest tag that begins the wish, or else one of another region.
 * @param {string} wish
 */
function match(wish) {
  const [tags, parts] = [Object.keys(languages), wish.toLowerCase().split("-")];
  const beginnings = parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join("-"));
  return beginnings.find((tag) => tags.includes(tag)) ?? tags.find((tag) => tag.startsWith(`${parts[0]}-`));
}

/**
 * @param {string} tag
 * @returns {Promise<Catalogue>}
 */
async function load(tag) {
  const entries = new Map();
  await readInto(entries, tag);
  return { tag, entries, plurals: new Intl.PluralRules(tag) };
}

/**
 * @param {Map<string, string>} entries
 * @param {string} file
 */
async function readInto(entries, file) {
  for (const [section, keys] of Object.entries(await fetchData(`languages/${file}.json`)))
    for (const [key, wording] of Object.entries(keys)) entries.set(`${section}.${key}`, wording);
}

/** @param {Catalogue} catalogue */
async function complete(catalogue) {
  if (!catalogue.whole) await readInto(catalogue.entries, `${catalogue.tag}.later`);
  catalogue.whole = true;
}

/**
 * Waits for a module that is fetched on demand, and for the words that only such modules say.
 * @template Module
 * @param {Promise<Module>} loading
 */
export async function withWords(loading) {
  wholeWanted = true;
  return (await Promise.all([loading, ...catalogues.map(complete)]))[0];
}

/** The tag of the language that the page speaks. */
export function language() {
  return catalogues[0].tag;
}

/**
 * An entry with its placeholders filled in. The value named count also chooses among plural forms.
 * @param {Id} id
 * @param {Values} [values]
 */
export function t(id, values) {
  return find(id, values) ?? id;
}

/**
 * A section's entry for a name that the server sent. A name that only a newer server knows gets the fallback.
 * @param {Section} section
 * @param {string} name
 * @param {string} [fallback]
 * @param {Values} [values]
 */
export function named(section, name, fallback = name, values = {}) {
  return find(`${section}.${name}`, values) ?? fallback;
}

/**
 * Whether the page speaks another language than English, and that has the entry.
 * @param {string} id
 */
export function translated(id) {
  return language() !== ENGLISH && catalogues[0].entries.has(id);
}

/**
 * @param {string} id
 * @param {Values} [values]
 */
function find(id, values) {
  for (const { entries, plurals } of catalogues) {
    const wording =
      entries.get(id) ?? entries.get(`${id}_${plurals.select(Number(values?.count))}`) ?? entries.get(`${id}_other`);
    if (wording === undefined) continue;
    return values ? wording.replace(/\{\{(\w+)\}\}/g, (_, name) => String(values[name] ?? "")) : wording;
  }
  return undefined;
}
