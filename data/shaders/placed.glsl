// An entity's transform and colour.
void placed(inout Vertex vertex)
{
    vec4 local = vec4(vertex.position, 1.0);
    vertex.position = vec3(dot(in_row_x, local), dot(in_row_y, local), dot(in_row_z, local));
    vertex.color *= in_placement_color;
}
