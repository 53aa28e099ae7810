// The types of lobby/protocol.py. Only the type checker reads this file.

/**
 * @typedef {{ id: number, name: string, bot?: boolean }} Person
 * @typedef {{ type: "line", id: number, chat: string, author: Person, text: string }} ChatLine
 * @typedef {{ locked: boolean, closed: boolean, chat: string, filtered: boolean }} RoomSettings
 * @typedef {RoomSettings & { code: string, name: string, members: Person[], host: number | null, removed: Person[], apart: number[] }} Room
 * @typedef {{ player: Person, kind: "mute" | "block" }} Block
 * @typedef {{ player: Person, standing: "friend" | "asked" | "asking" }} Friend
 * @typedef {{ id: string, player: Person, terms: string }} Offer
 * @typedef {{ id: string, opponent: string, waiting: boolean, opponent_away: boolean, opponent_is_bot: boolean, tournament_is_over: boolean }} LiveGame
 *
 * @typedef {object} Challenge
 * @property {string} id
 * @property {"direct" | "quick" | "invite"} kind
 * @property {boolean} incoming
 * @property {Person | null} other
 * @property {string} terms
 * @property {"accepted" | "declined" | "cancelled" | "expired" | "superseded" | null} outcome
 * @property {"live" | "days"} pace
 * @property {string | null} score
 * @property {string | null} game
 *
 * @typedef {object} State
 * @property {"state"} type
 * @property {Person} me
 * @property {string} challenges_from
 * @property {Challenge[]} challenges
 * @property {LiveGame[]} live_games
 * @property {Room[]} rooms
 * @property {{ game: string, opponent: Person, mode: string, is_over: boolean } | null} game_chat
 * @property {Block[]} blocks
 * @property {Friend[]} friends
 * @property {string[]} private_tournaments
 * @property {ChatLine[]} lines
 * @property {string[]} withheld_chats
 * @property {string[]} unpaired_in
 * @property {{ id: string, class_name: string }[]} class_calls
 * @property {string[]} given_names
 *
 * @typedef {Person & { guest?: true, variant?: string, rating?: string, available?: true, available_by_days?: true, room_mate?: true, friend?: true, game?: string }} Entry
 * @typedef {{ id: string, x: string, o: string, clock: string }} GameLink
 *
 * @typedef {object} Roster
 * @property {"roster"} type
 * @property {number} others
 * @property {string} search
 * @property {Entry[]} players
 * @property {GameLink[]} games
 *
 * @typedef {{ type: "offers", offers: Offer[] }} Offers
 * @typedef {{ type: "done", request: string, subject?: string }} Done
 * @typedef {{ type: "refused", code: string, message: string, request?: string }} Refused
 * @typedef {State | ChatLine | Roster | Offers | Done | Refused | { type: "beat" }} Incoming
 * @typedef {{ type: string } & Record<string, unknown>} Request
 */

export {};
