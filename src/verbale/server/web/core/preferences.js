// What this browser remembers: the language, the theme and whether single keys act. It holds nothing of a project.

export function preference(name) {
  try {
    return localStorage.getItem(`verbale.${name}`);
  } catch {
    return null; // the browser blocks storage
  }
}

export const prefer = (name, value) => localStorage.setItem(`verbale.${name}`, value);
