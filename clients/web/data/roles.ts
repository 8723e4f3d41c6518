import type { Role } from "@plaza/sdk";

// These only decide what is worth showing. The server decides what is allowed.

export const roles: Role[] = ["visitor", "builder", "moderator", "admin"];

export const atLeast = (role: Role, least: Role): boolean =>
  roles.indexOf(role) >= roles.indexOf(least);

export const mayActOn = (actor: Role, target: Role): boolean =>
  actor === "admin" || !atLeast(target, actor);
