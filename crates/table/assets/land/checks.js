// The card of a check that is waiting, and of the last that was rolled here.

import { api, attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h } from "../app/dom.js";
import { field } from "../app/fields.js";
import { subjectOf } from "../app/portraits.js";
import { button } from "../app/ui.js";
import { counted, percent } from "../app/words.js";
import { thrown as fell, typedFaces } from "../tray/dice.js";
import { form, ruleLink, typing } from "./parts.js";

/** @import { Handful, Thrown, TravelAction, TravelCheck, TravelView } from "api" */
/**
 * @typedef {object} Page
 * @property {() => Promise<unknown>} refresh Fetches the view, and draws it.
 * @property {() => void} redraw
 */

/** @param {Handful} dice */
function inWords({ count, sides, pair }) {
  if (!pair) return `${count}d${sides}`;
  return `${count > 2 ? `${count - 2}d${sides} and ` : ""}2d${sides} keeping the worse`;
}

export class Checks {
  /** @type {{checks: TravelCheck[], thrown: Thrown[], told: string[], version?: number} | undefined} */
  #last;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  forget() {
    this.#last = undefined;
  }

  /**
   * @param {TravelAction} action
   * @param {TravelCheck[]} checks Those that it settles.
   */
  settle(action, checks) {
    return attempt(async () => {
      const sent = api("POST", "land/actions", { body: { action } });
      const { thrown, told } = await sent.finally(this.#page.refresh);
      this.#last = { checks, thrown, told };
      this.#page.redraw();
      // The button that had the focus has gone with its card.
      const next = document.querySelector(".check-result button");
      if (document.activeElement === document.body && next instanceof HTMLElement) next.focus();
      return true;
    });
  }

  /** @param {TravelView} view It is shown until the trek moves on, or the roll is undone. */
  result({ version, trek }) {
    if (!this.#last) return undefined;
    const { checks, thrown, told } = this.#last;
    const isUndone = trek.checks.some(({ id }) => checks.some((check) => check.id === id));
    if (isUndone || (this.#last.version ??= version) !== version) return void this.forget();
    const close = () => {
      this.forget();
      this.#page.redraw();
    };
    // If someone rolled just before Roll all, it cannot be said whose dice are whose.
    const names = thrown.length === checks.length && checks.length > 1 ? checks : [];
    return h(
      "section",
      { key: "result", class: "check-result", role: "status" },
      h(
        "div",
        { class: "stack grow" },
        thrown.map((it, nth) =>
          h("div", { class: "row wrap" }, names[nth] && h("b", {}, names[nth].name), fell(it)),
        ),
        told.map((text) => h("p", {}, text)),
      ),
      button("Done", close, { class: "small" }),
    );
  }

  /**
   * @param {TravelCheck} check
   * @param {boolean} isYours
   */
  card(check, isYours) {
    const { id, name, stat, purpose, stakes, needed, chance, rule } = check;
    const { dice, item } = check.throw;
    const roll = () => this.settle({ do: "roll", check: id }, [check]);
    const handfuls = `${stat} ${inWords(dice)}${item ? `, and ${item.name} ${inWords(item.dice)}` : ""}`;
    return h(
      "section",
      {
        key: id,
        class: "check stack",
        "aria-label": `${name} rolls ${purpose}`,
        "data-subject": id,
      },
      h(
        "div",
        { class: "row" },
        avatar(name, "", subjectOf(check.who)),
        h("h3", { class: "grow" }, `${name} rolls ${purpose}`),
        isYours &&
          button("Roll", roll, {
            icon: "dice",
            class: "primary",
            "aria-label": `Roll for ${name}`,
          }),
      ),
      h("p", {}, stakes, " ", ruleLink(rule)),
      h(
        "p",
        { class: "muted small" },
        `${handfuls} · `,
        h("b", {}, percent(chance)),
        ` for ${counted(needed, "success", "successes")} or more`,
      ),
      isYours &&
        h(
          "details",
          { class: "fold" },
          h("summary", {}, here.isGm ? "Type real dice, or overrule" : "Type real dice"),
          h("div", { class: "stack" }, this.#byHand(check), here.isGm && this.#ruling(check)),
        ),
    );
  }

  /** @param {TravelCheck} check */
  #byHand(check) {
    const { dice, item } = check.throw;
    const [own, apart] = [typing(`faces ${check.id}`), typing(`item faces ${check.id}`)];
    /** @type {(label: string, kept: typeof own, dice: Handful) => HTMLElement} */
    const entry = (label, kept, { count, sides, pair, succeeds_on }) => {
      const placeholder = `${counted(count, "number")} from 1 to ${sides}`;
      // A phone's decimal pad has a separator, which its numeric pad lacks.
      const input = kept.input({ inputmode: "decimal", required: count > 0, placeholder });
      const last = pair ? " The last two are a pair, of which the worse counts." : "";
      return field(label, input, { note: `A die succeeds on ${succeeds_on}.${last}` });
    };
    const submit = async () => {
      const [faces, item_faces] = [typedFaces(own.read()), item ? typedFaces(apart.read()) : []];
      if (await this.settle({ do: "roll", check: check.id, faces, item_faces }, [check]))
        for (const kept of [own, apart]) kept.clear();
    };
    return form(
      { class: "stack" },
      submit,
      entry(`${check.stat} dice`, own, dice),
      item && entry(`${item.name} dice, rolled apart`, apart, item.dice),
      h("button", { class: "button" }, "Enter the dice"),
    );
  }

  /** @param {TravelCheck} check */
  #ruling(check) {
    const kept = typing(`successes ${check.id}`);
    const submit = async () => {
      const successes = Number(kept.read());
      if (await this.settle({ do: "overrule", check: check.id, successes }, [check])) kept.clear();
    };
    const input = kept.input({ type: "number", min: 0, max: check.most, required: true });
    return form(
      { class: "entry" },
      submit,
      field("Or say how many successes", input),
      h("button", { class: "button" }, "Overrule"),
    );
  }
}
