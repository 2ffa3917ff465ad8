// Baked light, which is stored at half strength.
#ifdef VERTEX
void lightmap(inout Vertex vertex)
{
    light_uv = in_light_uv;
}
#else
void lightmap(inout Surface surface)
{
    surface.light = 2.0 * textureLod(lightmap_page, light_uv, 0.0).rgb;
}
#endif
