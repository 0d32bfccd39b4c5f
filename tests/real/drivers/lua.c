/* Runs a script that uses strings, tables, closures, coroutines and errors, and prints results. */
#include <stdio.h>
#include "lauxlib.h"
#include "lualib.h"

static const char script[] =
    "local state, list = 1, {}\n"
    "for i = 1, 20000 do state = (state * 1103515245 + 12345) % 2147483648; list[i] = state >> 8 end\n"
    "table.sort(list, function(a, b) return a > b end)\n"
    "print(list[1], list[#list], #table.concat(list, ','))\n"
    "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end\n"
    "print(fib(22), 7 // -2, -7 % 3, 1 << 63, -1 >> 1, math.mininteger // -1, 2^53, 1e308 * 10)\n"
    "local text = ('the quick brown fox '):rep(500)\n"
    "print(select(2, text:gsub('%f[%w]%w+', string.upper)), text:find('n f', 9000, true))\n"
    "print(('%5d|%-8s|%x|%.3f|%q'):format(42, 'ab', 255, math.pi, 'a\\n'), utf8.char(228, 8364))\n"
    "print(string.unpack('<i3I2z', string.pack('<i3I2z', -70000, 65535, 'end')))\n"
    "local next_square = coroutine.wrap(function() for i = 1, 1000 do coroutine.yield(i * i) end end)\n"
    "local sum = 0; for _ = 1, 1000 do sum = sum + next_square() end; print(sum)\n"
    "print(pcall(error, 'raised', 0)); print(pcall(function() return 1 // 0 end))\n"
    "print(load('return 1 +'))\n"
    "print(load(string.dump(function(a) return a ~ 0xff end))(15))\n"
    "local weak = setmetatable({}, {__mode = 'k', __index = function(_, key) return #key end})\n"
    "for i = 1, 5000 do weak[{}] = i end; collectgarbage(); print(next(weak), weak.four)\n";

int main(void) {
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  if (luaL_dostring(lua, script)) return fprintf(stderr, "%s\n", lua_tostring(lua, -1)), 1;
  lua_close(lua);
  return 0;
}
