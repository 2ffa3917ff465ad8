// Two sheets that scroll over a flattened dome, however near or far the face is.
#ifdef VERTEX
void sky(inout Vertex vertex)
{
    sky_ray = (vertex.position - view.eye.xyz) * vec3(1.0, 1.0, SKY_FLATTENING);
}
#else
void sky(inout Surface surface)
{
    vec2 dome = normalize(sky_ray).xy * SKY_SCALE;
    vec4 back = LAYER(image, dome + view.sky_scroll, 0);
    vec4 front = LAYER(image, dome + 2.0 * view.sky_scroll, 1);
    surface.color.rgb = mix(mix(back.rgb, front.rgb, front.a), view.fog_color.rgb, view.sky_fog);
}
#endif
