/** What the web client keeps in `localStorage`. */

export const AUTH_KEY = "__oneme_auth";
export const DEVICE_KEY = "__oneme_device_id";

export interface PageSession {
  token: string;
  /** The page's own, which the profile takes over, since that browser will not return. */
  deviceId?: string;
}

export function tokenInPageAuth(auth: string): string | undefined {
  try {
    const { token } = JSON.parse(auth);
    return typeof token === "string" ? token : undefined;
  } catch {
    return undefined;
  }
}

/** It is stored bare or in JSON's quotes. */
export function deviceIdInPage(stored: string): string | undefined {
  return /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.exec(stored)?.[0];
}
