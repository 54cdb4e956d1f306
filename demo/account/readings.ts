/** How the stand-in behaves where MAX's behaviour is unknown or disputed. A client must work under every reading. */
export interface Readings {
  /** The form of ids in answers and pushes. `narrow` wraps them in the smallest integer that fits. */
  ids: "wrapped" | "narrow" | "bare" | "string";
  /** Which other integers are wrapped. */
  wrapNumbers: "times" | "all" | "none";
  /** `always2` writes flags 2 whatever the ratio. */
  compression: "ratio" | "always2" | "none";
  /** The form of `wave` and `previewData`. */
  binary: "bin" | "dataUri";
  /** Whether an empty text, list or map is sent or left out. */
  emptyFields: "sent" | "omitted";
  /** The `marker` of the last page of chats or members: left out, 0, or one that leads to nothing new. */
  lastPage: "absent" | "zero" | "repeated";
  /** Whether a page of chats that is not the last carries a `marker`. */
  chatPageMarker: boolean;
  chatPageSize: number;
  memberPageSize: number;
  /** The most messages that one side of a history request returns. */
  historyPageSize: number;
  /** Whether a connection is pushed its own changes, and if so on which side of the answer. */
  echo: "never" | "before" | "after";
  deletionPush: 128 | 142;
  editPush: 128 | 67;
  repeatPushes: boolean;
  firstPushSeq: number;
  /** Which changes put a chat into a delta login. */
  delta: "anyChange" | "newMessage";
  deltaOmitsParticipants: boolean;
  reactionsInHistory: boolean;
  chatOptions: "map" | "int";
  /** What 48 adds to the chats asked for. */
  chatInfo: "exact" | "extra";
  phoneLookupMiss: "error" | "empty";
  endSessionsRotatesToken: boolean;
  /** Whose chat and message id 83, 88 and 301 want for a forwarded attachment. */
  forwardedMedia: "outer" | "original";
  voiceLinkKey: "opus" | "url" | "OGG";
  /** How many sends of a fresh file, video or voice message are refused as not ready. */
  notReadySends: number;
  uploadAnswer: "empty" | "xml" | "json";
  /** How many redirects lead to a download. */
  redirects: number;
  wrongPassword: "error" | "inAnswer";
  qrPollingMs: number;
  qrLifetimeMs: number;
}

export const DEFAULT_READINGS: Readings = {
  ids: "wrapped",
  wrapNumbers: "times",
  compression: "ratio",
  binary: "bin",
  emptyFields: "sent",
  lastPage: "absent",
  chatPageMarker: true,
  chatPageSize: 50,
  memberPageSize: 50,
  historyPageSize: 101,
  echo: "never",
  deletionPush: 128,
  editPush: 128,
  repeatPushes: false,
  firstPushSeq: 0,
  delta: "anyChange",
  deltaOmitsParticipants: false,
  reactionsInHistory: false,
  chatOptions: "map",
  chatInfo: "exact",
  phoneLookupMiss: "error",
  endSessionsRotatesToken: false,
  forwardedMedia: "outer",
  voiceLinkKey: "opus",
  notReadySends: 0,
  uploadAnswer: "empty",
  redirects: 0,
  wrongPassword: "error",
  qrPollingMs: 5000,
  qrLifetimeMs: 120_000,
};
