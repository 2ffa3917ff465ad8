// What features hand each other. A feature's file defines a function of the feature's name for each
// stage that its table row lists; main() calls start, those functions in order, and finish.

#ifdef VERTEX
#define State Vertex
struct Vertex {
    vec3 position;
    vec2 uv;
    vec4 color;
};

Vertex start()
{
    return Vertex(vec3(0.0), vec2(0.0), vec4(1.0));
}

void finish(Vertex vertex)
{
    gl_Position = view.clip_from_world * vec4(vertex.position, 1.0);
}
#else
#define State Surface
struct Surface {
    vec2 uv;
    vec4 color;
    vec3 light; // 1 shows the colour as it is
};

Surface start()
{
    return Surface(vec2(0.0), vec4(1.0), vec3(1.0));
}

void finish(Surface surface)
{
    out_color = surface.color;
}
#endif
