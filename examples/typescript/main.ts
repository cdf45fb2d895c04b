// Plays one round against a bot with Watch and Act, and carries on if the connection breaks.
// Only the flags are Node's; the rest runs in a browser as it is.
import { parseArgs } from "node:util";
import { durationMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { AccountService } from "./gen/gostop/v1/account_service_pb.js";
import { RefusalSchema } from "./gen/gostop/v1/errors_pb.js";
import { LobbyService } from "./gen/gostop/v1/lobby_service_pb.js";
import { ActionKind, Ending } from "./gen/gostop/v1/round_pb.js";
import { Preset } from "./gen/gostop/v1/rules_pb.js";
import { BotLevel } from "./gen/gostop/v1/table_pb.js";
import { TableService } from "./gen/gostop/v1/table_service_pb.js";

const { values: flags } = parseArgs({
  options: {
    server: { type: "string", default: "http://127.0.0.1:8080" },
    "grpc-web": { type: "boolean", default: false },
  },
});

let token = "";
const authorize: Interceptor = (next) => (request) => {
  if (token) request.header.set("authorization", `Bearer ${token}`);
  return next(request);
};
const createTransport = flags["grpc-web"] ? createGrpcWebTransport : createConnectTransport;
const transport = createTransport({ baseUrl: flags.server, interceptors: [authorize] });
const accounts = createClient(AccountService, transport);
const lobby = createClient(LobbyService, transport);
const tables = createClient(TableService, transport);

/** Runs `attempt` until it succeeds, and throws an error that waiting won't mend. */
async function retry<T>(attempt: () => Promise<T>): Promise<T> {
  for (let backoffMs = 250; ; backoffMs *= 2) {
    try {
      return await attempt();
    } catch (thrown) {
      const error = ConnectError.from(thrown);
      // Connect-ES reports a broken connection as Unknown.
      const broken = error.code === Code.Unavailable || error.code === Code.Unknown;
      const delay = error.findDetails(RefusalSchema)[0]?.retryDelay;
      if (!(broken || delay) || backoffMs > 60_000) throw error;
      console.error(`retrying: ${error.message}`);
      const waitMs = (delay ? durationMs(delay) : 0) + Math.random() * backoffMs;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

// Each request is made once and sent as often as need be, so that its id stays the same.
const guest = { requestId: crypto.randomUUID() };
token = (await retry(() => accounts.signInAsGuest(guest))).session!.token;
const practice = {
  rules: { preset: Preset.QUICK },
  level: BotLevel.GREEDY,
  requestId: crypto.randomUUID(),
};
const tableId = (await retry(() => lobby.createPracticeTable(practice))).table!.id;

let afterSequence: bigint | undefined;
let answered = 0n;

/** Opens one stream, and plays until the round is over or the stream fails. */
async function playRound(): Promise<Ending> {
  for await (const { update } of tables.watch({ tableId, afterSequence })) {
    const { sequence, decision, catchingUp, round } = update!;
    afterSequence = sequence;
    if (round?.result) return round.result.ending;
    // Several updates may name one decision.
    const action = round?.legalActions[0]?.action;
    if (action && !catchingUp && decision !== answered) {
      answered = decision;
      console.log(`decision ${decision}: ${ActionKind[action.kind]}`);
      await retry(() => tables.act({ tableId, decision, action })).catch((error) => {
        if (error.code !== Code.Aborted) throw error; // Aborted: the clock ran out first
      });
    }
  }
  throw new ConnectError("unseated before the round was over", Code.FailedPrecondition);
}

console.log(`round over: ${Ending[await retry(playRound)]}`);
await retry(() => tables.leaveTable({ tableId }));
