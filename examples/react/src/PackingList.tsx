import { useState } from "react";

type Item = { name: string; packed: boolean };

export function PackingList() {
  const [items, setItems] = useState<Item[]>([]);
  const left = items.filter((item) => !item.packed).length;

  function add(form: FormData) {
    const name = String(form.get("name")).trim();
    if (name && !items.some((item) => item.name === name)) {
      setItems([...items, { name, packed: false }]);
    }
  }

  function toggle(name: string) {
    setItems(items.map((item) => (item.name === name ? { name, packed: !item.packed } : item)));
  }

  return (
    <main>
      <h1>Packing list</h1>
      <form action={add}>
        <label>
          Item <input name="name" required />
        </label>
        <button>Add</button>
      </form>
      <ul>
        {items.map(({ name, packed }) => (
          <li key={name}>
            <label>
              <input type="checkbox" checked={packed} onChange={() => toggle(name)} /> {name}
            </label>
          </li>
        ))}
      </ul>
      <p role="status">{left} left to pack</p>
    </main>
  );
}
