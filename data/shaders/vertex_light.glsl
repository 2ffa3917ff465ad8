// Light from the vertex colour.
#ifdef VERTEX
void vertex_light(inout Vertex vertex)
{
    light = vertex.color.rgb;
}
#else
void vertex_light(inout Surface surface)
{
    surface.light = light;
}
#endif
