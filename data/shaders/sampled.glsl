// Texture coordinates.
#ifdef VERTEX
void sampled(inout Vertex vertex)
{
    uv = vertex.uv;
}
#else
void sampled(inout Surface surface)
{
    surface.uv = uv;
}
#endif
