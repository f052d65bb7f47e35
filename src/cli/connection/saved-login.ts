import { rmSync } from "node:fs";
import { z } from "zod";
import { readUserFile, userFile, writeUserFile } from "../user-files.ts";

const Login = z.object({ url: z.string(), token: z.string() });
export type Login = z.infer<typeof Login>;

export const loginFile = (): string => userFile("config", "login.json");

export const readLogin = (): Login | undefined => readUserFile(loginFile(), Login);

export const saveLogin = (login: Login): void => writeUserFile(loginFile(), login);

export const forgetLogin = (): void => rmSync(loginFile(), { force: true });
