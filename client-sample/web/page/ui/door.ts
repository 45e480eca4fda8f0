/** The menu's tab with which a party's creator says who may play. */
import { text } from "../text.js";
import type { Context } from "./context.js";
import { button, div, element, field, isolated, paragraph, type Child } from "./dom.js";

const MAX_PASSWORD_BYTES = 128;

function guests({ client }: Context): Child[] {
  const rows = client.party
    .filter(({ own }) => !own)
    .map(({ player }) =>
      div(
        "setting",
        element("b", {}, isolated(player)),
        button(text("Send away"), () => client.send({ type: "kick", player }), {
          "aria-label": `${text("Send away")}: ${player}`,
          "data-key": `kick ${player}`,
        }),
      ),
    );
  return rows.length > 0 ? rows : [paragraph(text("Nobody else is here."), "faint")];
}

function lock({ client }: Context): Child[] {
  const input = element("input", {
    type: "checkbox",
    name: "locked",
    checked: client.access?.locked,
    "data-key": "locked",
  });
  input.addEventListener("click", (event) => {
    event.preventDefault(); // the tick follows what the server has saved
    client.send({ type: "lock_session", on: !client.access?.locked });
  });
  return [
    element("label", { class: "setting" }, text("Lock the party"), input),
    paragraph(text("A lock keeps out newcomers, and those whom you have sent away."), "faint"),
  ];
}

/** The form outlasts a redraw, so that a guest's arrival does not wipe what is being typed. */
function passwordForm({ client }: Context): () => Child[] {
  const input = element("input", {
    type: "password",
    name: "party-password",
    autocomplete: "new-password",
    required: true,
    "data-key": "password",
  });
  input.addEventListener("input", () => {
    const fits = new TextEncoder().encode(input.value).length <= MAX_PASSWORD_BYTES;
    input.setCustomValidity(fits ? "" : text("That password is too long."));
  });
  const remove = button(text("Remove the password"), () =>
    client.send({ type: "set_password", password: "" }),
  );
  const submit = element("button", { "data-key": "set" }, text("Set the password"));
  const form = element(
    "form",
    { class: "column" },
    field(text("A new password"), input),
    div("row", submit, remove),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    client.send({ type: "set_password", password: input.value });
    input.value = "";
  });
  return () => {
    const isSet = client.access?.has_password;
    remove.disabled = !isSet;
    const state = isSet ? text("The party has a password.") : text("The party has no password.");
    return [element("p", { role: "status" }, state), form];
  };
}

export function doorTab(context: Context): () => Child[] {
  const password = passwordForm(context);
  return () => [div("leaf column", ...guests(context), ...lock(context), ...password())];
}
