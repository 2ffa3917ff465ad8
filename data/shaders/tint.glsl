// Multiplies by the vertex colour, or by its alpha alone where the rest has served as light.
#ifdef VERTEX
void tint(inout Vertex vertex)
{
    tint_color = vertex.color;
}
#else
void tint(inout Surface surface)
{
#ifdef HAS_VERTEX_LIGHT
    surface.color.a *= tint_color.a;
#else
    surface.color *= tint_color;
#endif
}
#endif
