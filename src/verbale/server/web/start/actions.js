// The actions of the history, in words. One that is not listed is shown as the API names it.

import { t } from "../core/language.js";

const ACTIONS = new Map([
  ["add", t("Added documents")],
  ["add user", t("Added a user")],
  ["change schema", t("Changed the schema")],
  ["choose embedder", t("Chose how to search by meaning")],
  ["choose extractor", t("Chose a model")],
  ["choose triage", t("Changed the rules of triage")],
  ["create collection", t("Created a collection")],
  ["create entity", t("Created an entity")],
  ["delete annotations", t("Deleted an annotation set")],
  ["delete entity", t("Deleted an entity")],
  ["edit annotations", t("Edited annotations")],
  ["edit entity", t("Edited an entity")],
  ["edit metadata", t("Edited metadata")],
  ["erase", t("Erased for good")],
  ["import entities", t("Imported entities")],
  ["merge entities", t("Merged entities")],
  ["remove user", t("Removed a user")],
  ["review", t("Reviewed a document")],
  ["roll back", t("Went back to a version")],
  ["run", t("Ran the models")],
  ["split entity", t("Split an entity")],
  ["triage", t("Decided on relevance")],
  ["undo", t("Undid a change")],
  ["write annotations", t("Wrote annotations")],
]);

export const actionName = ({ action }) => ACTIONS.get(action) ?? action[0].toUpperCase() + action.slice(1);

/** Where nobody gave a message, the API's own only repeats the action. */
export const remarkOn = ({ action, message }) =>
  [action, `${action} documents`].includes(message.toLowerCase()) ? "" : message;
