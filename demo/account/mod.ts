/** A strict stand-in for MAX's account protocol, written from its description and sharing only LZ4 with the client. */
export { type StandIn, type StandInOptions, startStandIn } from "./stand-in.ts";
export type { Call } from "./intercept.ts";
export type { Readings } from "./readings.ts";
export { generatedBytes } from "./http/downloads.ts";
export { BROWSER_DEVICE_ID } from "./http/login-page.ts";
export { control, file, photo, poll, video, voice } from "./world/attachments.ts";
export { addDialog, addGroup, addMessage, addPerson, dialogId, emptyWorld, linkTo } from "./world/build.ts";
export { demoWorld } from "./world/demo.ts";
export { DEMO } from "./world/demo-cast.ts";
export { generateWorld } from "./world/generate.ts";
export { SAMPLE_PHOTO, SAMPLE_VIDEO, SAMPLE_VOICE } from "./world/samples.ts";
export type { Attachment, Chat, Message, Person, World } from "./world/types.ts";
