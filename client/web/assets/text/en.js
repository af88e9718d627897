// The page's phrases in English.

/** @typedef {Record<string, string>} Names */

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export const en = {
  locale: "en",
  title: "Snake",
  tagline: "Play with friends. Nothing to install.",
  nicknames: ["Otter", "Panda", "Robin", "Gecko", "Koala", "Lynx", "Heron", "Tapir", "Finch", "Okapi"],
  yourName: "Your name",
  quickRace: "Quick race",
  menu: {
    solo: ["Solo", "Four classics, or against bots"],
    rooms: ["Rooms", "Join, watch or invite friends"],
    continue: ["Continue", "Take up a saved game"],
    scores: ["Scores", "Yours, and the best here"],
    replays: ["Replays", "Watch any round again"],
    settings: ["Settings", "Language, theme and keys"],
  },
  back: "Back",
  toMenu: "Main menu",
  tryAgain: "Try again",
  more: "Show more",
  sorry: "That didn't work",

  /** @type {Names} */
  modes: {
    race: "Race",
    survival: "Survival",
    tron: "Tron",
    arena: "Arena",
    battlesnake: "Battlesnake",
    classic: "Classic",
    pond: "Pond",
    traps: "Traps",
    garden: "Garden",
  },
  /** @type {Names} */
  rules: {
    race: "Eat your way to the target first. A crash halves your points.",
    survival: "Be the last one alive. After 45 seconds the edges close in.",
    tron: "No food, and every trail stays. Be the last one alive.",
    arena: "One huge board that never ends. Drop in, grow, climb the top ten.",
    battlesnake: "Turn by turn on a tiny board. Eat or starve, and outlast the rest.",
    classic: "Start as one dot, and fill the board with colour.",
    pond: "Nothing can hurt you here. Bigger food is worth more.",
    traps: "Every second point lays another deadly trap.",
    garden: "A long string of stars, at a gentle pace.",
  },
  /** @type {Names} */
  speeds: { easy: "Easy", normal: "Normal", hard: "Hard" },
  /** @type {Names} */
  maps: { cross: "Cross", lanes: "Lanes", pillars: "Pillars", pinwheel: "Pinwheel", ring: "Ring", rooms: "Rooms" },
  /** @type {Names} */
  phases: {
    lobby: "In the lobby",
    countdown: "Starting",
    waiting: "Starting",
    playing: "Playing",
    paused: "Paused",
    over: "Between rounds",
  },
  mode: "Game",
  speed: "Speed",
  map: "Map",
  openField: "Open field",
  moreOptions: "Maps and bots",
  bots: "Bots",
  noBots: "No bots",
  /** @param {number} snakes */
  fillTo: (snakes) => `Fill up to ${snakes} snakes`,
  botLevel: "Bot level",
  ranked: "Scores count for the best-of list.",
  unranked: "With a map or other bots, scores aren't ranked.",
  play: "Play",
  newRoom: "Make a room",
  roomName: "Room name",
  private: "Private: only people with the link can find it",
  join: "Join",
  watch: "Watch",
  /** @param {string} room */
  room: (room) => `Room ${room}`,
  /** @param {string} room */
  invited: (room) => `You are invited to room ${room}.`,
  noRooms: "No public room is open. Make one, and send the link to a friend.",

  noSaves: "No saved games yet. Press Q in a solo game, or choose “Save and leave” in its menu.",
  /** @type {(score: number, length: number) => string} */
  saveLine: (score, length) => `${counted(score, "point")} · ${length} long`,
  delete: "Delete",
  reallyDelete: "Really delete?",
  myGames: "My games",
  best: "Best on this server",
  allSpeeds: "All speeds",
  noGames: "You haven't finished a game here yet. Go and play one!",
  noScores: "No score yet. The first place is yours to take.",
  /** @param {number} count */
  records: (count) => counted(count, "game"),
  name: "Name",
  score: "Score",
  time: "Time",
  noReplays: "No replays yet. Every finished round appears here.",
  openFile: "Open a file",
  replay: "Replay",
  playReplay: "Play",
  watchReplay: "Watch",
  lastRound: "Watch the replay",
  position: "Position",
  stepBack: "Step back",
  stepOn: "Step forward",
  nextCrash: "Next crash",
  download: "Download",
  cutOff: "This replay is cut off. It plays as far as it goes.",

  language: "Language",
  theme: "Theme",
  automatic: "Automatic",
  dark: "Dark",
  light: "Light",
  hideInvitation: "Hide the invitation and the room's name, for streaming",
  keys: "Keys",
  keyList: [
    ["↑ ← ↓ →, WASD, HJKL", "Steer, or swipe anywhere"],
    ["Space", "Pause"],
    ["Enter", "Ready, or play again"],
    ["X", "Why did I die?"],
    ["T", "Chat, between rounds"],
    ["Q", "Save and leave"],
    ["Esc", "Menu"],
  ],
  /** @param {string} version */
  about: (version) => `Snake ${version}. Your saves and history belong to this browser; there is no account.`,

  board: "The board",
  openMenu: "Menu",
  roundTrip: "Round trip to the server",
  /** @param {number} target */
  firstTo: (target) => `First to ${target}`,
  standings: "Standings",
  you: "You",
  youObject: "you",
  someone: "another snake",
  badges: { you: "you", bot: "bot", host: "host", ready: "ready", away: "away", benched: "watching" },
  /** @param {number} count */
  roundsWon: (count) => `${counted(count, "round")} won`,
  health: "Health",
  /** @param {string} name */
  kick: (name) => `Remove ${name}`,
  lock: "Lock the room",
  locked: "Locked",
  ready: "I'm ready",
  waitingForOthers: "Waiting for the others…",
  /** @param {number} seconds */
  startsIn: (seconds) => `Starting in ${seconds} s`,
  watching: "You're watching",
  takeSeat: "Play too",
  benched: "You're watching this round",
  enter: "Join in",
  invite: "Invite friends",
  invitationHidden: "The invitation is hidden.",
  link: "Link",
  terminal: "Terminal",
  qr: "QR code of the link",
  copy: "Copy",
  copyLink: "Copy link",
  copied: "Copied",
  copyFailed: "The browser won't copy this. Select it and copy it yourself.",
  chat: "Chat",
  chatHint: "Say something",
  send: "Send",
  steerToStart: "Press an arrow key to start",
  swipeToStart: "Swipe to start",
  keyHint: "Arrows or WASD steer · Esc for the menu",
  swipeHint: "Swipe anywhere to steer",
  pause: "Pause",
  paused: "Paused",
  resume: "Resume",
  backToGame: "Back to the game",
  saveAndLeave: "Save and leave",
  saved: "Saved. Find it under Continue.",
  leave: "Leave",
  reconnecting: "Connection lost. Reconnecting…",
  gameOver: "Game over",
  youWin: "You win!",
  filled: "You grew as long as a snake can!",
  newBest: "A new best!",
  /** @param {number} score */
  points: (score) => counted(score, "point"),
  /** @param {number} score */
  yourBest: (score) => `Your best is ${score}.`,
  /** @param {string[]} names */
  winners: (names) => (names.length === 1 ? `${names[0]} wins!` : `${names.join(", ")} share the win!`),
  playAgain: "Play again",
  why: "Why did I die?",
  close: "Close",
  lateTurn: "Your turn reached the server too late.",
  fullStop: ".",
  /** @type {(name: string | undefined, cause: string, killer: string) => string} name is undefined for the player */
  crash(name, cause, killer) {
    /** @type {Names} */
    const deeds = {
      wall: "hit a wall",
      self: name === undefined ? "ran into yourself" : "ran into itself",
      snake: `ran into ${killer}`,
      head: `met ${killer} head-on`,
      trap: "hit a trap",
      starved: "starved",
      hazard: "stayed in the hazard too long",
    };
    return `${name ?? "You"} ${deeds[cause] ?? "crashed"}`;
  },

  /** @type {Record<string, string | undefined>} By code. The server's own message serves for the rest. */
  errors: {
    unreachable: "The server doesn't answer. Check your network, then try again.",
    lost: "The connection was lost. Check your network, then join again.",
    room_full: "This room is full. Watch, or pick another room.",
    replay_foreign: "This is not a snake replay.",
    replay_newer: "This replay is from a newer version of snake. Open it on a newer server.",
    replay_too_big: "This replay is too big to open.",
    replay_empty: "This replay is cut off or damaged before its first frame.",
  },
};
