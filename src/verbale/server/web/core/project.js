// What every page needs to know of the project. The shell loads it before any page.

import { api } from "./api.js";
import { Shared } from "./shared.js";

export const project = new Shared(null);

export async function reloadProject() {
  const [me, { schema, version }, { items: collections }] = await Promise.all([
    api.get("/me"),
    api.get("/schema"),
    api.get("/collections", { limit: 1000 }),
  ]);
  const baseOf = (name) => collections.find((each) => each.name === name)?.knowledge_base ?? name;
  project.set({ me, canEdit: me.role === "editor", schema, schemaVersion: version, collections, baseOf });
  return project.value;
}

export const useProject = () => project.use();
