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
  ["decide same", t("Settled a doubt")],
  ["delete annotations", t("Deleted an annotation set")],
  ["delete entity", t("Deleted an entity")],
  ["edit annotations", t("Edited annotations")],
  ["edit entity", t("Edited an entity")],
  ["edit metadata", t("Edited metadata")],
  ["erase", t("Erased for good")],
  ["import entities", t("Imported entities")],
  ["merge entities", t("Merged entities")],
  ["merge incidents", t("Merged incidents")],
  ["move reports", t("Moved reports to another incident")],
  ["overrule value", t("Set an incident's value")],
  ["plan review", t("Planned the review")],
  ["remove user", t("Removed a user")],
  ["reset value", t("Reset an incident's value")],
  ["review", t("Reviewed a document")],
  ["roll back", t("Went back to a version")],
  ["run", t("Ran the models")],
  ["split entity", t("Split an entity")],
  ["split incident", t("Split an incident")],
  ["triage", t("Decided on relevance")],
  ["undo", t("Undid a change")],
  ["write annotations", t("Wrote annotations")],
]);

export const actionName = ({ action }) => ACTIONS.get(action) ?? action[0].toUpperCase() + action.slice(1);

/** Where nobody gave a message, the API's own only repeats the action. */
export const remarkOn = ({ action, message }) =>
  [action, `${action} documents`].includes(message.toLowerCase()) ? "" : message;
