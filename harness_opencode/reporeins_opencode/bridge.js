// Passes OpenCode's events to `.reporeins/run.py hook opencode KIND`.
// Version 1 calls `server` and version 2 `setup`. Any other export would stop the file loading.
import { execFile } from "node:child_process"
import { existsSync } from "node:fs"
import { fileURLToPath } from "node:url"

const ROOT = fileURLToPath(new URL("../..", import.meta.url))
const LAUNCHER = ".reporeins/run.py"
const PYTHONS = process.platform === "win32" ? ["py", "python", "python3"] : ["python3"]

function launch(python, kind, payload) {
  const args = ["-I", "-S", LAUNCHER, "hook", "opencode", kind]
  const options = { cwd: ROOT, timeout: TIMEOUT_SECONDS[kind] * 1000, windowsHide: true }
  return new Promise((resolve, reject) => {
    const child = execFile(python, args, options, (error, out) => (error ? reject(error) : resolve(out)))
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload))
  })
}

// The runtime's reply. A failure is a denial, which only `before` acts on.
async function consult(kind, payload) {
  for (const python of existsSync(ROOT + LAUNCHER) ? PYTHONS : []) {
    try {
      return JSON.parse((await launch(python, kind, payload)).trim() || "{}")
    } catch (error) {
      if (error.code === "ENOENT") continue
      const cause = error.killed ? "they took too long" : error.message
      return { action: "deny", message: `reporeins cannot run its hooks: ${cause}. Run reporeins doctor.` }
    }
  }
  return { action: "deny", message: CANNOT_START }
}

// What both versions do alike. `describe` gives a session's agent and parent.
function bridge(cwd, describe) {
  const sessions = new Map()
  const notes = new Map()
  const session = (id) => {
    if (!sessions.has(id)) sessions.set(id, { info: describe(id).catch(() => undefined) })
    return sessions.get(id)
  }
  const parent = async (id) => (await session(id).info)?.parentID
  const send = async (kind, sessionID, payload) => {
    const { agent, info } = session(sessionID)
    const who = { sessionID, agent: agent ?? (await info)?.agent, parentID: await parent(sessionID) }
    return consult(kind, { cwd, ...who, ...payload })
  }
  return {
    session,
    async opening(id) {
      if (!id || (await parent(id))) return
      const state = session(id)
      state.opening ??= send("session_start", id, { source: state.compacted ? "compact" : "startup" })
      return (await state.opening).context
    },
    async prompt(id, prompt) {
      const state = session(id)
      state.interrupted = false
      state.repeated = prompt === state.resume
      if (state.repeated || (await parent(id))) return
      await this.opening(id)
      return (await send("prompt", id, { prompt })).context
    },
    async before(id, call, payload) {
      const reply = await send("before_tool", id, payload)
      if (reply.action) throw new Error(reply.message)
      if (reply.context) notes.set(id + call, reply.context)
    },
    async after(id, call, payload) {
      const texts = [notes.get(id + call), (await send("after_tool", id, payload)).context]
      notes.delete(id + call)
      return texts.filter(Boolean).join("\n\n")
    },
    async compacting(id) {
      await send("before_compact", id)
      Object.assign(session(id), { compacted: true, opening: undefined })
    },
    // The text that sends the agent back to work, if any.
    async stop(id) {
      const state = session(id)
      if (state.interrupted || (await parent(id))) return
      const reply = await send("stop", id, { stop_hook_active: Boolean(state.repeated) })
      if (reply.action === "resume") return (state.resume = reply.message)
    },
  }
}

function append(result, text) {
  if (!text || !result) return
  if (Array.isArray(result.content)) result.content.push({ type: "text", text })
  else if (typeof result.content === "string") result.content += `\n\n${text}`
  else if (typeof result.output === "string") result.output += `\n\n${text}`
}

export default {
  id: "reporeins",

  async server({ client, directory }) {
    const hooks = bridge(directory, async (id) => (await client.session.get({ path: { id } })).data)
    return {
      "chat.message": async ({ sessionID }, { message, parts }) => {
        hooks.session(sessionID).agent = message.agent
        const part = parts.find(({ type }) => type === "text")
        const context = part && (await hooks.prompt(sessionID, part.text))
        if (context) part.text += `\n\n${context}`
      },
      "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
        const context = await hooks.opening(sessionID)
        if (context) system.push(context)
      },
      "tool.execute.before": (input, output) => hooks.before(input.sessionID, input.callID, { input, output }),
      "tool.execute.after": async (input, output) =>
        append(output, await hooks.after(input.sessionID, input.callID, { input })),
      "experimental.session.compacting": ({ sessionID }) => hooks.compacting(sessionID),
      event: async ({ event: { type, properties } }) => {
        const id = properties?.sessionID
        if (id && type === "session.error") hooks.session(id).interrupted = true
        const text = type === "session.idle" && (await hooks.stop(id))
        if (!text) return
        const body = { agent: hooks.session(id).agent, parts: [{ type: "text", text }] }
        await client.session.promptAsync({ path: { id }, body }).catch(() => {})
      },
    }
  },

  async setup(ctx) {
    if (!ctx.tool?.hook) return // version 1 calls this too
    const hooks = bridge(ctx.location?.directory ?? process.cwd(), async (sessionID) => ctx.session.get({ sessionID }))
    const call = ({ tool, agent, input }) => ({ tool, agent, input })
    await ctx.tool.hook("execute.before", (e) => hooks.before(e.sessionID, e.id, call(e)))
    await ctx.tool.hook("execute.after", async (e) => {
      if (e.status === "completed") append(e.result, await hooks.after(e.sessionID, e.id, call(e)))
    })
    await ctx.session.hook("prompt", async (e) => {
      const context = await hooks.prompt(e.sessionID, e.prompt.text)
      if (context) e.prompt.text += `\n\n${context}`
    })
    await ctx.session.hook("context", async (e) => {
      const text = await hooks.opening(e.sessionID)
      if (text) e.system.push({ type: "text", text })
    })
    await ctx.session.hook("compaction", (e) => hooks.compacting(e.sessionID))
    const follow = async () => {
      for await (const { type, data } of ctx.event.subscribe({})) {
        const text = type === "session.execution.succeeded" && (await hooks.stop(data.sessionID))
        if (text) await ctx.session.prompt({ sessionID: data.sessionID, text }).catch(() => {})
      }
    }
    follow().catch(() => {})
  },
}
