/* Operands are variables, so that the compiler cannot do the sums itself. */

..float chosen_field;

float two, pair, three, zero;
vector up_one, spread;

void() check_numbers =
{
    expect(two + three == 5 && two - three == -1, "add and subtract");
    expect(two * three == 6 && three / two == 1.5, "multiply and divide");
    expect(two / zero > 1000000, "division by zero gives infinity");
    expect(two < three && !(three < two) && !(two < pair), "less");
    expect(three > two && !(two > three) && !(two > pair), "greater");
    expect(two <= pair && two <= three && !(three <= two), "at most");
    expect(two >= pair && three >= two && !(two >= three), "at least");
    expect(two != three && !(two != pair) && !(two == three), "equality");
    expect((two && three) == 1 && (two && zero) == 0 && (zero && two) == 0, "and");
    expect((zero || three) == 1 && (two || zero) == 1 && (zero || two - pair) == 0, "or");
    expect((two & three) == 2 && (two | 5) == 7 && ((three / two) & three) == 1, "bits");
    expect(((two / zero) & three) == 0, "bits of infinity");
};

void() check_vectors =
{
    expect(spread + up_one == '1 2 4' && spread - up_one == '1 2 2', "vector sums");
    expect(spread * two == '2 4 6' && three * spread == '3 6 9', "scaling");
    expect(spread * spread == 14, "dot product");
    expect(spread != up_one && !(spread != '1 2 3') && !(up_one == '0 0 0'), "vector equality");
    expect(!(up_one - up_one), "zero vector");
    expect((!up_one) == 0, "vector with only z");
};

void() check_references =
{
    local string text, none;
    local void() action;
    text = "2";
    none = "";
    action = finish;
    expect(text == ftos(two) && text != ftos(three) && !(text != ftos(two)), "strings by content");
    expect(!none && (!text) == 0 && !self.netname, "empty strings");
    expect(self != world && self == find(world, classname, "check_opcodes") && !world && (!self) == 0, "entities");
    expect(action == finish && action != main && !self.touch && (!action) == 0, "functions");
};

void() check_fields =
{
    local .float which;
    self.health = three;
    self.velocity = spread;
    self.netname = "name";
    self.enemy = self;
    self.use = finish;
    self.chosen_field = health;
    which = self.chosen_field;
    expect(self.which == 3, "a field named by a field");
    expect(self.health == 3 && self.velocity == spread && self.velocity_z == 3, "number fields");
    expect(self.netname == "name" && self.enemy == self && self.use == finish, "reference fields");
    which = frame;
    expect(self.which == 0, "a field named by a variable");
};

float(float n) factorial =
{
    local float kept;
    kept = n;
    if (n <= 1)
        return 1;
    n = factorial(n - 1);
    return kept * n;
};

float(float a, float b, float c, float d, float e, float f) sixth = { return f; };
float(float a, float b, float c, float d, float e, float f, float g) seventh = { return g; };

vector(float a, vector b, float c, float d, float e, float f, float g, vector h) mixed =
{
    return b * a + h * g;
};

void() check_control =
{
    local float total, i;
    total = 0;
    for (i = 0; i < 200000; i = i + 1)
        total = total + 1;
    do {
        i = i - 1;
    } while (i > 5);
    expect(total == 200000 && i == 5, "loops");
    expect(factorial(6) == 720, "locals survive recursion");
    expect(factorial(1000) > 0, "a thousand calls deep");
    expect(sixth(1, 2, 3, 4, 5, 6) == 6, "six arguments");
    expect(seventh(1, 2, 3, 4, 5, 6, 7) == 7, "seven arguments");
    expect(mixed(2, spread, 0, 0, 0, 0, 10, up_one) == '2 4 16', "eight arguments");
};

void() first_pose = [7, finish]
{
    expect(self.frame == 7 && self.think == finish, "state");
    expect_near(self.nextthink, time + 0.1, 0.001, "state's next think");
};

void() check_opcodes =
{
    local entity caller;
    caller = self;
    zero = 0;
    two = pair = 2;
    three = 3;
    up_one = '0 0 1';
    spread = '1 2 3';
    check_numbers();
    check_vectors();
    check_references();
    check_fields();
    check_control();
    expect(caller == self, "an entity variable");
    first_pose();
};
