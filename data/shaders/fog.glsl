// Fog that thickens with the square of depth.
#ifdef VERTEX
void fog(inout Vertex vertex)
{
    fog_depth = view.fog_density * (view.clip_from_world * vec4(vertex.position, 1.0)).w;
}
#else
void fog(inout Surface surface)
{
    vec3 color = min(surface.color.rgb, 1.0);
    surface.color.rgb = mix(view.fog_color.rgb, color, exp(-fog_depth * fog_depth));
}
#endif
