// Creating, joining, sharing and leaving rooms, round the lobby's chat box.

/** @import { Link } from "./link.js" */
/** @import { People } from "./people.js" */
/** @import { Done, Person, Room } from "./protocol.js" */
import { ask, toast, withdrawStaleQuestions } from "../base/dialog.js";
import { find, setAttribute, setHidden, setText } from "../base/dom.js";
import { keepForTab } from "../base/form-state.js";
import { gettext, ngettext } from "../base/i18n.js";
import { Chat, roomTitle, spellCode } from "./chat.js";
import { Hosting } from "./hosting.js";
import { shareRoom } from "./share.js";

const TWO_COLUMNS = matchMedia("(min-width: 56rem)");

export class Rooms {
  #root = find("#rooms");
  /** @type {HTMLDetailsElement} */
  #entry = find(".room-entry");
  #chat;
  #hosting;
  #me = 0;
  #ownName = "";
  /** @type {Room[]} */
  #rooms = [];
  #code = "";
  #leaving = "";

  /**
   * @param {Link} link
   * @param {People} people
   */
  constructor(link, people) {
    this.#hosting = new Hosting(link);
    this.#chat = new Chat(link, people, (code) => {
      this.#code = code;
      this.#render();
    });
    link.on("state", ({ me, rooms }) => {
      const lost = this.#rooms.find((old) => !rooms.some(({ code }) => code === old.code));
      if (lost && lost.code !== this.#leaving) {
        toast(gettext("You are no longer in room %(code)s.", { code: roomTitle(lost) }));
      }
      [this.#me, this.#ownName, this.#rooms] = [me.id, me.name, rooms];
      this.#render();
      withdrawStaleQuestions();
    });

    /** @type {HTMLFormElement} */
    const form = find("form", this.#entry);
    keepForTab(/** @type {HTMLInputElement} */ (find("input", form)), "room-code");
    this.#entry.open = TWO_COLUMNS.matches || Boolean(new FormData(form).get("code"));
    /** @param {Done | null} done */
    const entered = (done) => {
      if (!done?.subject) return;
      form.reset();
      this.#entry.open = false;
      this.open(done.subject);
      find(".room-code", this.#root).focus();
    };
    link.bindForm(form, ({ code }) => ({ type: "join-room", code }), entered);
    this.#onClick("create", async () => entered(await link.request({ type: "create-room" })));
    this.#onClick("switch", () => link.request({ type: "join-room", code: this.#code }));
    this.#onClick("share", () => shareRoom(spellCode(this.#code)));
    this.#onClick("leave", async () => {
      const room = this.#shown;
      if (!room) return;
      const question = leavingQuestion(room, this.#me);
      const applies = () => this.#rooms.some((now) => leavingQuestion(now, this.#me) === question);
      if (!(await ask(question, gettext("Leave"), applies))) return;
      this.#leaving = room.code;
      await link.request({ type: "leave-room", room: room.code });
      this.#leaving = "";
    });
  }

  /** Make it the first thing on the page. @param {string} code ignored unless the player is in it */
  open(code) {
    if (!this.#rooms.some((room) => room.code === code)) return;
    this.#chat.select(code);
    this.#root.classList.add("just-joined");
    scrollTo(0, 0);
  }

  get #shown() {
    return this.#rooms.find(({ code }) => code === this.#code);
  }

  /** @param {string} action @param {() => unknown} listener */
  #onClick(action, listener) {
    find(`[data-room=${action}]`).addEventListener("click", listener);
  }

  #render() {
    const room = this.#shown;
    this.#hosting.show(room?.host === this.#me && !room.name ? room : undefined);
    for (const part of [this.#root, find("[data-room=jump]")]) setHidden(part, !room);
    if (!room) return;
    setText(find(".room-code", this.#root), roomTitle(room));
    // A class is shared, managed and left on its own page.
    this.#root.classList.toggle("of-class", Boolean(room.name));
    setAttribute(find(".class-page", this.#root), "href", `/classes/${room.code}/`);
    setText(find(".about", this.#root), about(room, { id: this.#me, name: this.#ownName }));
    setHidden(find(".room-apart", this.#root), !room.apart.includes(this.#me));
    const size = room.members.length;
    const people = ngettext("%(count)s person", "%(count)s people", size);
    setText(find(".room-size", this.#root), size > 1 ? people : gettext("Only you so far"));
  }
}

/** @param {Room} room @param {Person} me */
function about({ name: className, host, members, locked, closed }, me) {
  const name = members.find(({ id }) => id === host)?.name ?? "";
  const own = members.find(({ id }) => id === me.id)?.name;
  const hosted = className
    ? gettext("Your teacher is called %(name)s here", { name })
    : gettext("Hosted by %(name)s", { name });
  const parts = [
    host === me.id ? gettext("You are the host") : name && hosted,
    closed && gettext("Hidden from strangers"),
    locked ? !className && gettext("No new members") : gettext("Anyone with the code can join"),
    own && own !== me.name && gettext("Your name here is %(name)s", { name: own }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Room} room @param {number} me */
function leavingQuestion(room, me) {
  const [code, heir] = [spellCode(room.code), room.members.find(({ id }) => id !== me)];
  return room.host === me && heir
    ? gettext("Leave room %(code)s? %(name)s will become its host.", { code, name: heir.name })
    : gettext("Leave room %(code)s?", { code });
}
