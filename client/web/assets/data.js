// Fetches the files that the page shares with the other clients: the catalogue of text and the palette.

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function fetchData(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} answers ${response.status}`);
  return response.json();
}
