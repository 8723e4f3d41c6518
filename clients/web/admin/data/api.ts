import { PlazaError } from "@plaza/sdk";
import { type Account, tokensOf } from "../../data/account.ts";
import { Directory } from "../../data/directory.ts";
import { type DownloadOptions, download, downloadMap, roomUrl } from "../../data/download.ts";
import type * as Http from "../../data/http.generated.ts";
import { RoomNames } from "../../data/room_names.ts";
import { storage } from "../../data/storage.ts";
import { type AttendanceFilter, queryOf } from "./attendance.ts";
import { roomOf } from "./audit.ts";

/** Entries in a page of reports, people or the audit log. */
export const pageSize = 50;

const largestPage = 500;
/** Open reports are counted until there are more than this. */
export const mostReportsCounted = 99;

const personUrl = (person: string) => `api/people/${encodeURIComponent(person)}`;
const pageQuery = (before?: number, limit = pageSize) =>
  `?limit=${limit}${before ? `&before=${before}` : ""}`;

export type Api = ReturnType<typeof apiFor>;

/** A session's own tokens last five minutes. */
const tokenReuseMs = 60_000;

const settingsUrl = (room?: string) =>
  `${room === undefined ? "api/site" : roomUrl(room)}/settings`;

/** The routes, as whoever is signed in. Each rejects with a PlazaError. */
export function apiFor(account: Account, onSessionEnd: () => void) {
  const bearer = storage.signInToken.value;
  const freshToken = tokensOf(account, tokenReuseMs);

  async function request(url: string, options?: DownloadOptions): Promise<Response> {
    try {
      return await download(url, { bearer, ...options });
    } catch (error) {
      if (error instanceof PlazaError && error.code === "bad_token") onSessionEnd();
      throw error;
    }
  }
  async function call<Answer = void>(method: string, url: string, json?: unknown): Promise<Answer> {
    const response = await request(url, { method, json });
    return response.status === 204 ? (undefined as Answer) : response.json();
  }
  const get = <Answer>(url: string) => call<Answer>("GET", url);

  const directory = new Directory(get<Http.ListedRoom[]>);
  const roomNames = new RoomNames((id) => directory.find(id));

  /** Waits for the names of its rooms too, which would move a list's rows if they came later. */
  async function getNamed<Answer>(
    url: string,
    roomsIn: (answer: Answer) => (string | undefined)[],
  ) {
    const answer = await get<Answer>(url);
    await roomNames.load(roomsIn(answer).flatMap((room) => room || []));
    return answer;
  }
  const roomsOf = (items: { room?: string }[]) => items.map(({ room }) => room);

  async function countOpenReports(): Promise<number> {
    let [count, before]: [number, number?] = [0];
    do {
      const page: Http.Report[] = await get(`api/reports${pageQuery(before, largestPage)}`);
      count += page.filter(({ resolved }) => !resolved).length;
      before = page[largestPage - 1]?.id;
    } while (before && count <= mostReportsCounted);
    return count;
  }

  return {
    // The cookie goes only to routes under api/.
    metrics: async () => (await download("metrics", { bearer: await freshToken() })).text(),

    directory,
    roomNames,
    map: (room: string) => downloadMap(room, { bearer }),
    grid: (room: string) => get<Http.Grid>(`${roomUrl(room)}/grid?factors=1`),
    occupants: (room: string) => get<Http.Occupants>(`${roomUrl(room)}/players`),
    heat: (room: string) => get<Http.Heat>(`${roomUrl(room)}/heat`),
    /** Without a room, the site's. */
    settings: (room?: string) => get<Http.Setting[]>(settingsUrl(room)),
    changeSettings: (room: string | undefined, changes: Http.SettingChanges) =>
      call<Http.Setting[]>("PATCH", settingsUrl(room), changes),
    setLogo: (file: Blob) => request("api/site/logo", { method: "PUT", file }),
    removeLogo: () => call("DELETE", "api/site/logo"),
    attendance: (filter: AttendanceFilter) =>
      getNamed<Http.Attendance>(`api/attendance?${queryOf(filter)}`, ({ visits }) =>
        roomsOf(visits),
      ),
    attendanceCsv: async (filter: AttendanceFilter) =>
      (await request(`api/attendance.csv?${queryOf(filter)}`)).blob(),
    upload: (room: string, upload: Http.Upload) =>
      call<Http.UploadResult>("PUT", roomUrl(room), upload),
    uploadWorld: (world: Http.WorldUpload) => call<Http.WorldResult>("POST", "api/worlds", world),
    templates: () => get<Http.Template[]>("api/templates"),
    makeRoom: (wish: Http.NewRoom) => call<Http.MadeRoom>("POST", "api/rooms", wish),
    removeRoom: (room: string) => call("DELETE", roomUrl(room)),
    announce: (announcement: Http.Announcement) => call("POST", "api/announcements", announcement),

    people: (text: string) =>
      getNamed<Http.Person[]>(`api/people${pageQuery()}&q=${encodeURIComponent(text)}`, roomsOf),
    grant: (person: string, role: Http.Role) => call("PUT", `${personUrl(person)}/role`, { role }),
    tag: (person: string, tags: string[]) => call("PUT", `${personUrl(person)}/tags`, { tags }),
    erase: (person: string) => call("DELETE", personUrl(person)),
    signOutEverywhere: (person: string) => call("DELETE", `${personUrl(person)}/sessions`),
    sanctions: () => get<Http.Sanction[]>("api/sanctions"),
    impose: (person: string, measure: Http.Measure) =>
      call<Http.NotYetStored | undefined>("POST", `${personUrl(person)}/sanctions`, measure),
    lift: ({ person, kind }: Http.Sanction) =>
      call<Http.NotYetStored | undefined>("DELETE", `${personUrl(person)}/sanctions/${kind}`),
    reports: (before?: number) =>
      getNamed<Http.Report[]>(`api/reports${pageQuery(before)}`, roomsOf),
    countOpenReports,
    resolve: (report: number) => call("POST", `api/reports/${report}/resolve`),
    services: () => get<Http.Service[]>("api/services"),
    addService: (service: Http.NewService) =>
      call<Http.ServiceToken>("POST", "api/services", service),
    revokeService: (name: string) => call("DELETE", `api/services/${encodeURIComponent(name)}`),
    audit: (before?: number) =>
      getNamed<Http.Act[]>(`api/audit${pageQuery(before)}`, (acts) => acts.map(roomOf)),
  };
}

export function messageOf(error: unknown): string {
  if (error instanceof PlazaError && error.code === "disconnected") {
    return "The server can't be reached.";
  }
  return error instanceof Error ? error.message : String(error);
}
