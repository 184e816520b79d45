import { cleanup, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { afterEach, expect, test } from "vitest";
import { PackingList } from "./PackingList";

afterEach(cleanup);

async function listWith(...names: string[]) {
  render(<PackingList />);
  for (const name of names) {
    const field = screen.getByRole("textbox", { name: "Item" });
    await userEvent.clear(field);
    await userEvent.type(field, `${name}{Enter}`);
  }
}

test("counts what is left to pack", async () => {
  await listWith("Tent", "Stove");
  await userEvent.click(screen.getByRole("checkbox", { name: "Tent" }));
  expect(screen.getByRole("status").textContent).toBe("1 left to pack");
});

test("lists an item once", async () => {
  await listWith("Tent", "Tent");
  expect(screen.getAllByRole("listitem")).toHaveLength(1);
});
