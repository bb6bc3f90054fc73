// Small models, and the steps of building and walking them that several scenarios share.
export const vertex = (id, more) => ({ id, name: id, ...more });
export const edge = (id, sourceVertexId, targetVertexId, more) => ({
  id,
  name: id,
  ...(sourceVertexId && { sourceVertexId }),
  targetVertexId,
  ...more,
});

export const login = ({ generator = "random(edge_coverage(100))", guard } = {}) => ({
  models: [
    {
      id: "login-model",
      name: "Login",
      generator,
      startElementId: "e_Start",
      vertices: [vertex("v_LoggedOut"), vertex("v_LoggedIn", { requirements: ["AUTH-1"] })],
      edges: [
        edge("e_Start", null, "v_LoggedOut"),
        edge("e_Login", "v_LoggedOut", "v_LoggedIn", { ...(guard && { guard }), properties: { url: "/login" } }),
        edge("e_Logout", "v_LoggedIn", "v_LoggedOut"),
      ],
    },
  ],
});

export const loginWalk = ["e_Start", "v_LoggedOut", "e_Login", "v_LoggedIn", "e_Logout", "v_LoggedOut"];

// Many walks are legal here, and e_Pay is the only way to v_Paid.
export const shop = (generator) => ({
  models: [
    {
      id: "shop",
      generator,
      startElementId: "v_Home",
      vertices: ["v_Home", "v_Item", "v_Cart", "v_Paid"].map((id) => vertex(id)),
      edges: [
        edge("e_Reload", "v_Home", "v_Home"),
        edge("e_Open", "v_Home", "v_Item"),
        edge("e_Back", "v_Item", "v_Home"),
        edge("e_Add", "v_Item", "v_Cart"),
        edge("e_More", "v_Cart", "v_Home"),
        edge("e_Pay", "v_Cart", "v_Paid"),
        edge("e_Again", "v_Paid", "v_Home"),
      ],
    },
  ],
});

export async function start({ call }, args) {
  const { execution_id } = await call("start_execution", args);
  return { execution_id };
}

export async function imported({ call }, model) {
  const { draft_id } = await call("import_model", { model });
  return { draft_id };
}

// The names of the steps up to the end, or up to and including `last`.
export async function walk({ call }, run, last) {
  const names = [];
  while (names.at(-1) !== last || !last) {
    const { completed, element } = await call("next_step", run);
    if (completed) break;
    names.push(element.name);
  }
  return names;
}
