// Contrast and gamma, over a finished frame.
void correction(inout Surface surface)
{
    vec3 color = texelFetch(frame, ivec2(gl_FragCoord.xy), 0).rgb;
    surface.color.rgb = pow(color * view.contrast, vec3(view.gamma));
}
