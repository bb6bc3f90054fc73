// Bookings of two rooms, in quarter hours of one day. A booking may begin where another ends.
import { integer } from "../system.js";

const room = ["attic", "lab"];
const start = integer(0, 95);
const id = "bookings.map(b => b.id)";
const book = {
  calls: "book",
  parameters: { room, start, length: integer(1, 16) },
  guard: "bookings.length < 6",
};
const move = { calls: "move", parameters: { id, room, start } };
const canMove = "isFree(room, start, bookings.find(b => b.id === id).span, id)";

/** @type {import("../system.js").System} */
export const system = {
  setup: `bookings = []; issued = 0;
    function isFree(where, first, span, except) {
      return first + span <= 96 && !bookings.some(b =>
        b.id !== except && b.room === where && b.start < first + span && first < b.start + b.span); }`,
  actions: {
    Book: {
      ...book,
      guard: `${book.guard} && isFree(room, start, length, 0)`,
      action: "issued++; bookings.push({id: issued, room: room, start: start, span: length});",
      expect: "issued",
    },
    Clash: { ...book, guard: `${book.guard} && !isFree(room, start, length, 0)`, expect: '"taken"' },
    Move: {
      ...move,
      guard: canMove,
      action: "for (const b of bookings) if (b.id === id) { b.room = room; b.start = start; }",
    },
    RefusedMove: { ...move, guard: `!${canMove}`, expect: '"taken"' },
    Cancel: { calls: "cancel", parameters: { id }, action: "bookings = bookings.filter(b => b.id !== id);" },
    Agenda: {
      calls: "agenda",
      parameters: { room },
      expect: "bookings.filter(b => b.room === room).map(b => b.start).sort((a, b) => a - b)",
    },
    BookedTime: {
      calls: "bookedTime",
      parameters: { room },
      expect: "bookings.filter(b => b.room === room).reduce((sum, b) => sum + b.span, 0)",
    },
  },
  faults: {
    cannot_follow_directly: "boundary",
    cannot_end_at_midnight: "boundary",
    enclosing_booking_is_let_in: "boundary",
    move_clashes_with_itself: "order",
    agenda_is_stale_after_move: "order",
    refused_move_changes_room: "state",
    cancel_goes_by_start_alone: "state",
  },
  start(fault) {
    /** @typedef {{room: string, from: number, to: number}} Slot */
    /** @type {Map<number, Slot>} */
    const slots = new Map();
    /** @type {Map<string, number[]>} */
    const agendas = new Map();
    let serial = 0;
    const inRoom = (name = "") => [...slots.values()].filter((slot) => slot.room === name);
    const overlap = (/** @type {Slot} */ wanted, /** @type {Slot} */ held) => {
      if (fault === "enclosing_booking_is_let_in" && wanted.from < held.from && wanted.to > held.to)
        return false;
      return wanted.from < held.to + Number(fault === "cannot_follow_directly") && held.from < wanted.to;
    };
    const isTaken = (/** @type {Slot} */ wanted, /** @type {Slot | undefined} */ except) =>
      wanted.to > (fault === "cannot_end_at_midnight" ? 95 : 96) ||
      inRoom(wanted.room).some((held) => held !== except && overlap(wanted, held));
    return {
      book({ room, start, length }) {
        const wanted = { room, from: start, to: start + length };
        if (isTaken(wanted, undefined)) return "taken";
        agendas.delete(room);
        slots.set(++serial, wanted);
        return serial;
      },
      move({ id, room, start }) {
        const slot = slots.get(id);
        if (!slot) return "unknown";
        const wanted = { room, from: start, to: start + slot.to - slot.from };
        if (fault !== "agenda_is_stale_after_move") agendas.delete(slot.room);
        agendas.delete(room);
        if (fault === "refused_move_changes_room") slot.room = room;
        if (isTaken(wanted, fault === "move_clashes_with_itself" ? undefined : slot)) return "taken";
        slots.set(id, wanted);
        return "ok";
      },
      cancel({ id }) {
        const twin = [...slots].find(([, slot]) => slot.from === slots.get(id)?.from);
        agendas.clear();
        return slots.delete(twin && fault === "cancel_goes_by_start_alone" ? twin[0] : id) ? "ok" : "unknown";
      },
      agenda({ room }) {
        if (!agendas.has(room))
          agendas.set(
            room,
            inRoom(room)
              .map(({ from }) => from)
              .sort((a, b) => a - b),
          );
        return agendas.get(room);
      },
      bookedTime: ({ room }) => inRoom(room).reduce((total, { from, to }) => total + to - from, 0),
    };
  },
};
