// Effects, each built from choices that read as a sentence. The server gives the words and has the
// last say on what goes together: this only steers clear of the plainest mistakes.

import { filled, inline, keysIn, offering } from "./controls.js";
import { h } from "./dom.js";
import { assignKey } from "./objects.js";
import { button, menu } from "./ui.js";

/** @import { EffectOwner, Phrase, Vocabulary } from "api" */
/** @import { Field } from "./controls.js" */
/** @typedef {Record<string, any>} Keys */
/**
 * What the controls of one effect draw on.
 * @typedef {object} Context
 * @property {Keys} effect
 * @property {EffectOwner} owner
 * @property {string} ownName
 * @property {Field[]} fields
 * @property {Vocabulary} vocabulary
 * @property {() => void} changed
 */

/** What a number may be besides a number. */
const AMOUNTS = [
  { key: "severity", words: "its severity" },
  { key: "-severity", words: "minus its severity" },
  { key: "successes", words: "the successes" },
];

/** @type {WeakMap<Keys, Keys[]>} What a piece did when it last applied, in case it does again. */
const setAside = new WeakMap();

/** The deeds that need nobody to do them. */
const TRAP_DEEDS = ["damage", "heal", "inflict", "cure"];

/** Whom a trap can strike. Their sides go by that of whoever springs it. */
const VICTIMS = [
  { key: "self", words: "whoever springs it" },
  { key: "allies", words: "each of their allies" },
  { key: "enemies", words: "each of their enemies" },
  { key: "everyone", words: "everyone else" },
];

const landing = () => ({ when: "lands", on: "other", damage: 1 });

/**
 * Sets a key of something that may have effects, and keeps the rest in step with it: gear applies
 * just when an effect of it lands, and a condition that spreads goes by its own name.
 * @param {Keys} holder
 * @param {string} key
 * @param {unknown} value
 * @param {Field[]} fields The holder's.
 */
export function setInStep(holder, key, value, fields) {
  const was = holder[key];
  assignKey(holder, key, value);
  /** @type {Keys[]} */
  const effects = holder.effects ?? [];
  const lands = effects.some(({ when }) => when === "lands");
  const { shape } = fields.find(({ key }) => key === "effect") ?? {};
  const canBeIdle = shape?.type === "choice" && shape.choices.includes("none");
  if (key === "effects" && lands) holder.effect = "apply";
  else if (key === "effects" && canBeIdle && (holder.effect ?? "apply") === "apply")
    holder.effect = "none";
  else if (key === "effect" && value === "apply" && !lands)
    holder.effects = [...(setAside.get(holder) ?? [landing()]), ...effects];
  else if (key === "effect" && value !== "apply") {
    if (lands)
      setAside.set(
        holder,
        effects.filter(({ when }) => when === "lands"),
      );
    const rest = effects.filter(({ when }) => when !== "lands");
    assignKey(holder, "effects", rest.length > 0 ? rest : undefined);
    delete holder.target;
  } else if (key === "name" && was && value && fields.some((it) => it.effects_of === "condition")) {
    for (const table of effects.flatMap((it) => [it, it.if ?? {}, it.unless ?? {}]))
      for (const part of Object.keys(table)) if (table[part] === was) table[part] = value;
  }
}

/**
 * @param {Field} field
 * @param {Keys} holder The trait, the condition, the gear or the trap that has them.
 * @param {(effects: unknown) => void} set
 * @param {Vocabulary} vocabulary
 */
export function effectList({ key, shape, effects_of: owner }, holder, set, vocabulary) {
  if (shape.type !== "list" || shape.of.type !== "table" || !owner) return undefined;
  /** @type {Keys[]} */
  const effects = holder[key] ?? [];
  const shared = { owner, ownName: holder.name ?? "", fields: shape.of.fields, vocabulary };
  const rows = effects.map((effect, at) => {
    const others = effects.toSpliced(at, 1);
    return h(
      "div",
      { class: "form-row effect", role: "group", "aria-label": `Effect ${at + 1}` },
      sentenceOf({ ...shared, effect, changed: () => set(effects) }),
      button(`Remove effect ${at + 1}`, () => set(others.length > 0 ? others : undefined), {
        icon: "close",
        class: "quiet small icon-only",
      }),
    );
  });
  const lands = owner === "gear" && [undefined, "apply"].includes(holder.effect);
  const standing = { change: vocabulary.phrases.change[0].key, by: 1 };
  const fresh = lands ? landing() : owner === "trap" ? { damage: 1 } : standing;
  const add = button("Add an effect", () => set([...effects, fresh]), {
    icon: "plus",
    class: "small",
    disabled: effects.length >= shape.max,
  });
  const legend = h("legend", {}, "Effects");
  return h("fieldset", { key, class: "field whole" }, legend, rows, h("div", { key: "more" }, add));
}

/** @param {Context} context */
function sentenceOf(context) {
  const { effect, owner, vocabulary, changed } = context;
  const { when, on, standing } = vocabulary.phrases;
  const isTrap = owner === "trap";
  const deeds = vocabulary.phrases.deeds.filter(({ key }) => !isTrap || TRAP_DEEDS.includes(key));
  const does = [...standing, ...deeds].find(({ key }) => key in effect) ?? standing[0];
  /** @param {Phrase} next */
  const setDoes = (next) => {
    for (const key of keysIn(does.words)) delete effect[key];
    start(context, effect, next.words);
    if (next.key === "summon") delete effect.on;
    if (["push", "pull"].includes(next.key)) effect.on ??= "enemies";
  };
  /** @type {(label: string, value: string, phrases: Phrase[], set: (chosen: Phrase) => void) => Node} */
  const choose = (label, value, phrases, set) =>
    select(label, value, phrases, (chosen) => {
      set(chosen);
      tidy(context);
      changed();
    });
  const moments = when.filter(({ key }) => key !== "lands" || owner === "gear");
  const isAimed = (effect.on ?? "self") !== "self";
  return h(
    "div",
    { class: "sentence grow" },
    isTrap
      ? "When it is sprung,"
      : choose(
          "When",
          effect.when ?? "",
          [{ key: "", words: "all the time" }, ...moments],
          ({ key }) => {
            if (!key !== !effect.when) {
              delete effect.on;
              setDoes(key ? deeds[0] : standing[0]);
            }
            assignKey(effect, "when", key || undefined);
          },
        ),
    choose("Whom", effect.on ?? "self", isTrap ? VICTIMS : on, ({ key }) =>
      assignKey(effect, "on", key === "self" ? undefined : key),
    ),
    isAimed && effect.on !== "other" && ["within", slot(context, effect, "within", "any")],
    choose("Does", does.key, (isDeed(context) ? deeds : standing).map(opening), ({ key }) =>
      setDoes([...standing, ...deeds].find((it) => it.key === key) ?? does),
    ),
    filled(does.words.slice(does.words.indexOf("{")), (key) => slot(context, effect, key)),
    clauses(context, "if"),
    clauses(context, "unless"),
    "resist" in effect &&
      clause("resist", ["avoided by a success with", slot(context, effect, "resist")], context),
    effect.once &&
      clause("once", effect.when ? "once in a fight" : "several count as one", context),
    !(isTrap && effect.resist) &&
      button("But only…", (event) => menu(event, limits(context, isAimed)), {
        key: "limits",
        class: "quiet small",
      }),
  );
}

/** @param {Context} context A trap's have no moment but its springing. */
const isDeed = ({ effect, owner }) => owner === "trap" || !!effect.when;

/** @param {Phrase} phrase Its words up to the first key. */
const opening = ({ key, words }) => ({ key, words: words.split(" {")[0] });

/**
 * @param {string} label
 * @param {string} value
 * @param {Phrase[]} words
 * @param {(chosen: Phrase) => void} set
 */
function select(label, value, words, set) {
  const options = words.map(({ key, words }) => h("option", { value: key }, words));
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => set(words[target.selectedIndex]);
  return h("select", { key: label, "aria-label": label, value, onchange }, options);
}

/**
 * An effect's key, or one of a test's.
 * @param {Field[]} fields
 * @param {string} wanted
 * @returns {Field}
 */
function fieldOf(fields, wanted) {
  const tests = fields.flatMap(({ shape }) => (shape.type === "table" ? shape.fields : []));
  return [...fields, ...tests].find(({ key }) => key === wanted) ?? fields[0];
}

/**
 * The names that a key can have, if it names a condition or a creature.
 * @param {Context} context
 * @param {Field} field
 */
function namesFor({ vocabulary, owner, ownName }, { shape, mentions }) {
  const list = mentions ?? (shape.type === "table" ? shape.list : null);
  if (!list) return undefined;
  const names = vocabulary.gear[list]?.known.map(({ name }) => name) ?? vocabulary.creatures;
  const isItself = owner === "condition" && list in vocabulary.gear && ownName;
  return [...new Set(isItself ? [...names, ownName] : names)];
}

/**
 * Gives the first key of a template a value to start from, and any other that needs one.
 * @param {Context} context
 * @param {Keys} table
 * @param {string} template
 */
function start(context, table, template) {
  for (const key of keysIn(template).filter((key, at) => at === 0 || key === "change")) {
    const field = fieldOf(context.fields, key);
    const { shape } = field;
    const first = shape.type === "choice" ? shape.choices[0] : namesFor(context, field)?.[0];
    table[key] = first ?? (shape.type === "text" ? "fire" : 1);
  }
}

/** @param {Context} context Those of `AMOUNTS` that it can count. */
const amountsIn = ({ owner, effect }) =>
  AMOUNTS.filter(({ key }) =>
    key === "successes" ? effect.when === "lands" : owner === "condition",
  );

/** @param {Context} context Drops whatever the last choice has left without a meaning. */
function tidy(context) {
  const { effect } = context;
  if (!effect.on || effect.on === "other") delete effect.within;
  if (!isDeed(context)) delete effect.resist;
  if (!effect.when && !effect.on) delete effect.once;
  for (const [key, value] of Object.entries(effect)) {
    const isAmount = fieldOf(context.fields, key).shape.type === "either";
    if (isAmount && typeof value === "string" && !amountsIn(context).some((it) => it.key === value))
      effect[key] = 1;
  }
}

/**
 * The control for a key in a sentence.
 * @param {Context} context
 * @param {Keys} table The effect, or its tests.
 * @param {string} key
 */
function slot(context, table, key, blank = "1") {
  const field = fieldOf(context.fields, key);
  const { shape } = field;
  /** @param {unknown} value */
  const set = (value) => {
    // Most keys are what the sentence is about, so emptying one must not take it away.
    if (value !== undefined || ["within", "severity", "most"].includes(key))
      assignKey(table, key, value);
    context.changed();
  };
  const names = namesFor(context, field);
  if (names) return inline({ ...offering(field, names), default: table[key] }, table[key], set);
  if (shape.type !== "either") {
    const phrases = Reflect.get(context.vocabulary.phrases, key);
    const usual = shape.type === "choice" ? table[key] : undefined;
    return inline({ ...field, default: usual, blank, words: phrases }, table[key], set);
  }
  const [number, counted] = shape.shapes;
  const amounts = amountsIn(context).filter(
    (it) => counted.type === "choice" && counted.choices.includes(it.key),
  );
  const word = typeof table[key] === "string" ? table[key] : "";
  const counts = [{ key: "", words: "exactly" }, ...amounts];
  return [
    amounts.length > 0 && select(`What ${key} counts`, word, counts, ({ key }) => set(key || 1)),
    !word && inline({ ...field, shape: number, blank }, table[key], set),
  ];
}

/**
 * Some words that can be taken out again.
 * @param {string} key What that deletes.
 * @param {import("./dom.js").Child} words
 * @param {Context} context
 * @param {"if" | "unless"} [group] Where the key is, if not in the effect itself.
 */
function clause(key, words, { effect, changed }, group) {
  const remove = () => {
    delete (group ? effect[group] : effect)[key];
    if (group && Object.keys(effect[group]).length === 0) delete effect[group];
    changed();
  };
  return h(
    "span",
    { key: `${group} ${key}`, class: "clause" },
    words,
    button("Take this limit out", remove, { icon: "close", class: "quiet small icon-only" }),
  );
}

/**
 * @param {Context} context
 * @param {"if" | "unless"} group
 */
function clauses(context, group) {
  const tests = context.effect[group] ?? {};
  const stated = context.vocabulary.phrases.tests.filter(({ key }) => key in tests);
  return stated.map(({ key, words }, at) => {
    const opening = `${at === 0 ? group : "and"} ${tests[key] === false ? "it is not so that " : ""}`;
    const drawn = filled(opening + words, (key) => slot(context, tests, key));
    return clause(key, drawn, context, group);
  });
}

/**
 * The limits that an effect does not have yet.
 * @param {Context} context
 * @param {boolean} isAimed
 */
function limits(context, isAimed) {
  const { effect, vocabulary, changed } = context;
  /** @type {(label: string, add: () => unknown) => import("./ui.js").Action} */
  const limit = (label, add) => ({
    label,
    run() {
      add();
      changed();
    },
  });
  const tests = ["if", "unless"].flatMap((group) =>
    vocabulary.phrases.tests
      .filter(({ key }) => !(key in (effect[group] ?? {})))
      .map(({ key, words }) =>
        limit(`${group} ${filled(words, () => "…").join("")}`, () => {
          effect[group] = { ...effect[group], [key]: true };
          start(context, effect[group], words);
        }),
      ),
  );
  const resist =
    isDeed(context) &&
    !effect.resist &&
    limit("unless a roll avoids it", () => start(context, effect, "{resist}"));
  if (context.owner === "trap") return [resist];
  return [
    resist,
    (effect.when || isAimed) &&
      !effect.once &&
      limit(
        effect.when ? "once in a fight" : "once, however many have it",
        () => (effect.once = true),
      ),
    ...tests,
  ];
}
