import { PlazaError } from "@plaza/sdk";
import { Directory } from "../../data/directory.ts";
import { download, downloadMap, roomUrl } from "../../data/download.ts";
import type * as Http from "../http.generated.ts";

/** Entries in a page of reports, people or the audit log. */
export const pageSize = 50;

const largestPage = 500;
/** Open reports are counted until there are more than this. */
export const mostReportsCounted = 99;

const personUrl = (person: string) => `api/people/${encodeURIComponent(person)}`;
const pageQuery = (before?: number, limit = pageSize) =>
  `?limit=${limit}${before ? `&before=${before}` : ""}`;

export type Api = ReturnType<typeof apiFor>;

/** The routes, as the holder of a token. Each rejects with a PlazaError. */
export function apiFor(bearer: string, onBadToken?: (error: PlazaError) => void) {
  async function call<Answer = void>(method: string, url: string, json?: unknown): Promise<Answer> {
    try {
      const response = await download(url, { bearer, method, json });
      return response.status === 204 ? (undefined as Answer) : await response.json();
    } catch (error) {
      if (error instanceof PlazaError && error.code === "bad_token") onBadToken?.(error);
      throw error;
    }
  }
  const get = <Answer>(url: string) => call<Answer>("GET", url);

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
    caller: () => get<Http.Caller>("api/me"),
    metrics: async () => (await download("metrics", { bearer })).text(),

    directory: new Directory(get<Http.ListedRoom[]>),
    map: (room: string) => downloadMap(room, { bearer }),
    grid: (room: string) => get<Http.Grid>(`${roomUrl(room)}/grid?factors=1`),
    occupants: (room: string) => get<Http.Occupants>(`${roomUrl(room)}/players`),
    heat: (room: string) => get<Http.Heat>(`${roomUrl(room)}/heat`),
    settings: (room: string) => get<Http.Setting[]>(`${roomUrl(room)}/settings`),
    changeSettings: (room: string, changes: Http.SettingChanges) =>
      call<Http.Setting[]>("PATCH", `${roomUrl(room)}/settings`, changes),
    upload: (room: string, upload: Http.Upload) =>
      call<Http.UploadResult>("PUT", roomUrl(room), upload),
    removeRoom: (room: string) => call("DELETE", roomUrl(room)),
    announce: (announcement: Http.Announcement) => call("POST", "api/announcements", announcement),

    people: (text: string) =>
      get<Http.Person[]>(`api/people${pageQuery()}&q=${encodeURIComponent(text)}`),
    grant: (person: string, role: Http.Role) => call("PUT", `${personUrl(person)}/role`, { role }),
    erase: (person: string) => call("DELETE", personUrl(person)),
    sanctions: () => get<Http.Sanction[]>("api/sanctions"),
    impose: (person: string, measure: Http.Measure) =>
      call<Http.NotYetStored | undefined>("POST", `${personUrl(person)}/sanctions`, measure),
    lift: ({ person, kind }: Http.Sanction) =>
      call<Http.NotYetStored | undefined>("DELETE", `${personUrl(person)}/sanctions/${kind}`),
    reports: (before?: number) => get<Http.Report[]>(`api/reports${pageQuery(before)}`),
    countOpenReports,
    resolve: (report: number) => call("POST", `api/reports/${report}/resolve`),
    audit: (before?: number) => get<Http.Act[]>(`api/audit${pageQuery(before)}`),
  };
}

export function messageOf(error: unknown): string {
  if (error instanceof PlazaError && error.code === "disconnected") {
    return "The server can't be reached.";
  }
  return error instanceof Error ? error.message : String(error);
}
