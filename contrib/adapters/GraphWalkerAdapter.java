package graphwalker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.annotation.Annotation;
import java.lang.reflect.*;
import java.net.URL;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

/**
 * Calls your step methods for {@code graphwalker run}. docs/running.md has the protocol.
 *
 * <p>Each class gets a new object before each walk, and has a public method for each name. One that
 * takes a {@code Map<String, Object>} gets the request; where the model expects a value, what it
 * returns is compared with that. Classes that were written for GraphWalker for Java run unchanged.
 * That library is only reached by reflection, so this file needs nothing but Java 11.
 */
public final class GraphWalkerAdapter {
  private static final String ANNOTATIONS = "org.graphwalker.java.annotation.";

  /** As the command of {@code graphwalker run MODEL -- java ...}. */
  public static void serve(Class<?>... classes) throws Exception {
    try (var requests = new FileInputStream("/dev/fd/3"); var replies = new FileOutputStream("/dev/fd/4")) {
      new GraphWalkerAdapter(List.of(classes)).converse(requests, replies);
    }
  }

  /** Inside a test, in place of GraphWalker's TestExecutor. Throws AssertionError unless it passes. */
  public static void run(Class<?>... classes) throws Exception {
    run(List.of(classes));
  }

  /** The same with more words for {@code graphwalker run}: options, or the files of plain classes. */
  public static void run(List<Class<?>> classes, String... words) throws Exception {
    var command = new ArrayList<>(List.of(System.getenv().getOrDefault("GRAPHWALKER", "graphwalker"), "run"));
    Path folder = Files.createTempDirectory("graphwalker"), said = folder.resolve(".said");
    try {
      command.addAll(wordsFromAnnotations(classes, folder));
      command.addAll(List.of(words));
      Process runner = new ProcessBuilder(command).redirectError(said.toFile()).start();
      var adapter = new GraphWalkerAdapter(classes);
      try (var replies = runner.getOutputStream()) {
        adapter.converse(runner.getInputStream(), replies);
      }
      if (runner.waitFor() != 0) throw new AssertionError(Files.readString(said), adapter.firstError);
      System.err.print(Files.readString(said));
    } finally {
      try (var files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  /** {@code java graphwalker.GraphWalkerAdapter CLASS... [OPTION...]} */
  public static void main(String[] words) throws Exception {
    var classes = new ArrayList<Class<?>>();
    while (classes.size() < words.length && !words[classes.size()].startsWith("-")) {
      classes.add(Class.forName(words[classes.size()]));
    }
    run(classes, Arrays.copyOfRange(words, classes.size(), words.length));
  }

  // What GraphWalker's annotations say.

  private static Annotation annotation(AnnotatedElement on, String name) {
    return Stream.of(on.getAnnotations())
        .filter(each -> each.annotationType().getName().equals(ANNOTATIONS + name)).findFirst().orElse(null);
  }

  /** The class itself, or the generated interface, that has {@code @Model}; or null. */
  private static Class<?> modelType(Class<?> type) {
    if (type == null || annotation(type, "Model") != null) return type;
    return Stream.concat(Stream.of(type.getInterfaces()), Stream.of(type.getSuperclass()))
        .map(GraphWalkerAdapter::modelType).filter(Objects::nonNull).findFirst().orElse(null);
  }

  private static String modelFile(Class<?> type) throws Exception {
    return modelType(type) == null ? null : (String) call(annotation(modelType(type), "Model"), "file");
  }

  private static String extract(Class<?> type, Path folder) throws Exception {
    String file = modelFile(type);
    URL resource = type.getResource("/" + file);
    if (resource == null) return file;
    if (resource.getProtocol().equals("file")) return Path.of(resource.toURI()).toString();
    Path copy = Files.createTempDirectory(folder, "").resolve(Path.of(file).getFileName());
    try (var bytes = resource.openStream()) {
      Files.copy(bytes, copy);
    }
    return copy.toString();
  }

  private static List<String> wordsFromAnnotations(List<Class<?>> classes, Path folder) throws Exception {
    var paths = new LinkedHashMap<String, String>();
    var words = new ArrayList<String>();
    for (Class<?> type : classes) {
      String file = modelFile(type);
      if (file == null) continue;
      if (!paths.containsKey(file)) paths.put(file, extract(type, folder));
      Annotation test = annotation(type, "GraphWalker");
      if (test == null) continue;
      boolean isJson = file.toLowerCase(Locale.ROOT).endsWith(".json"); // Only that has generators, or several models.
      String model = isJson ? modelType(type).getSimpleName() : paths.get(file);
      String generator = (String) call(test, "value"), start = (String) call(test, "start");
      if (generator.isEmpty() && !isJson) {
        generator = String.format("%s(%s(%s))", ((Class<?>) call(test, "pathGenerator")).getSimpleName(),
            ((Class<?>) call(test, "stopCondition")).getSimpleName(), call(test, "stopConditionValue"));
      }
      if (!generator.isEmpty()) words.addAll(List.of("--generator-of", model, generator));
      if (!start.isEmpty()) words.addAll(List.of("--start-of", model, start));
    }
    if (paths.isEmpty()) return words;
    words.addAll(paths.values());
    words.addAll(List.of("--dialect", "javascript", "--cases", classes.get(0).getSimpleName() + ".cases"));
    return words;
  }

  /** A public method of GraphWalker's library, by its name and the types of its arguments. */
  private static Object call(Object target, String name, Object... arguments) throws Exception {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    if (target instanceof Annotation) type = ((Annotation) target).annotationType();
    for (Method method : type.getMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (method.getName().equals(name) && types.length == arguments.length
          && IntStream.range(0, types.length).allMatch(i -> types[i].isInstance(arguments[i]))) {
        return method.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(type.getName() + "." + name);
  }

  // The conversation.

  private final List<Class<?>> classes;
  private final List<Object> tests = new ArrayList<>();
  private final Map<Object, Object> attributes = new IdentityHashMap<>(); // By ExecutionContext.
  private Object globalEngine, globals;
  private Throwable firstError;

  private GraphWalkerAdapter(List<Class<?>> classes) {
    this.classes = classes;
  }

  private void converse(InputStream requests, OutputStream replies) throws Exception {
    var lines = new BufferedReader(new InputStreamReader(requests, UTF_8));
    for (String line; (line = lines.readLine()) != null; replies.flush()) {
      replies.write((answer(Json.object(line)) + "\n").getBytes(UTF_8));
    }
    dispose();
  }

  private String answer(Map<String, Object> request) {
    try {
      return Json.print(request.get("do").equals("reset") ? reset(request) : step(request));
    } catch (Throwable thrown) {
      Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      if (firstError == null) firstError = error;
      var text = new StringWriter();
      error.printStackTrace(new PrintWriter(text));
      String where = Stream.of(error.getStackTrace())
          .filter(frame -> classes.stream().anyMatch(type -> frame.getClassName().startsWith(type.getName())))
          .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber()).findFirst().orElse("");
      String theirs = text.toString().replaceFirst("\\tat \\S*jdk.internal.reflect.*\\n(\\tat .*\\n)*", "");
      return Json.print(Map.of("failure", theirs.strip(), "signature", error.getClass().getSimpleName() + where));
    }
  }

  private void callAnnotated(Object test, String name) throws Exception {
    for (Method method : test.getClass().getMethods()) {
      if (annotation(method, name) != null) method.invoke(test);
    }
  }

  private void dispose() throws Exception {
    var ended = new ArrayList<>(tests);
    tests.clear();
    for (Object test : ended) callAnnotated(test, "AfterExecution");
    for (Object test : ended) {
      if (test instanceof AutoCloseable) ((AutoCloseable) test).close();
      if (attributes.remove(test) != null) call(call(test, "getExecutionEnvironment"), "close");
    }
  }

  private Map<String, Object> reset(Map<String, Object> request) throws Exception {
    dispose();
    for (Class<?> type : classes) tests.add(type.getDeclaredConstructor().newInstance());
    var missing = new ArrayList<>((List<?>) request.getOrDefault("names", List.of()));
    missing.removeIf(name -> tests.stream().anyMatch(test -> method(test, (String) name) != null));
    if (!missing.isEmpty()) {
      tests.clear();
      return Map.of("missing", missing);
    }
    for (Object test : tests) {
      if (method(test, "getExecutionEnvironment") != null) connectAttributes(test);
    }
    for (Object test : tests) callAnnotated(test, "BeforeExecution");
    return Map.of();
  }

  private static Method method(Object test, String name) {
    String spelt = name.replaceAll("^(?=\\d)|[^\\p{javaJavaIdentifierPart}]", "_");
    return Stream.of(test.getClass().getMethods())
        .filter(each -> each.getDeclaringClass() != Object.class)
        .filter(each -> each.getName().equals(spelt) || each.getName().equals(spelt + "_"))
        .filter(each -> each.getParameterCount() == 0 || List.of(each.getParameterTypes()).equals(List.of(Map.class)))
        .findFirst().orElse(null);
  }

  /** Of the objects that have the method, that of the step's model, or else the first. */
  private Object testFor(String model, String name) {
    var able = tests.stream().filter(test -> name.isEmpty() || method(test, name) != null).collect(Collectors.toList());
    return able.stream().filter(test -> {
      Class<?> named = modelType(test.getClass());
      return (named == null ? test.getClass() : named).getSimpleName().equals(model);
    }).findFirst().orElse(able.get(0));
  }

  private Map<String, Object> step(Map<String, Object> request) throws Exception {
    String name = (String) request.get("name");
    Object test = testFor((String) request.get("model"), name), exchange = attributes.get(test);
    var reply = new HashMap<String, Object>();
    if (exchange != null) {
      String variables = Json.print(request.get("variables"));
      call(exchange, "invokeMember", "put", new Object[] {variables, ""});
      call(globals, "invokeMember", "put", new Object[] {variables, "global."});
      Object element = library(test, request.get("kind").equals("edge") ? "Edge" : "Vertex");
      call(test, "setCurrentElement", call(name.isEmpty() ? element : call(element, "setName", name), "build"));
    }
    callAnnotated(test, "BeforeElement");
    if (!name.isEmpty()) {
      Method method = method(test, name);
      boolean seesRequest = method.getParameterCount() == 1;
      Object returned = seesRequest ? method.invoke(test, request) : method.invoke(test);
      boolean isAwaited = request.containsKey("expected") || request.containsKey("alternatives");
      if (isAwaited && !(seesRequest && method.getReturnType() == void.class)) reply.put("observed", returned);
    }
    callAnnotated(test, "AfterElement");
    reply.put("values", exchange == null ? request.get("values")
        : Json.object(call(exchange, "invokeMember", "changes", new Object[0]).toString()));
    return reply;
  }

  // getAttribute and setAttribute use the variables of a JavaScript engine in each ExecutionContext.

  private static Object library(Object test, String name) throws Exception {
    return Class.forName("org.graphwalker.core.model." + name, true, test.getClass().getClassLoader())
        .getDeclaredConstructor().newInstance();
  }

  /** `put` gives it the variables with a prefix, but for those that the test has set; `changes` lists those. */
  private static final String EXCHANGE = "(() => {"
      + "const known = new Map(Object.keys(globalThis).map((key) => [key, null]));"
      + "const text = (key) => JSON.stringify(globalThis[key]);"
      + "const isSet = (key) => known.get(key) !== null && text(key) !== known.get(key);"
      + "const put = (json, prefix) => Object.entries(JSON.parse(json)).forEach(([name, value]) => {"
      + "  const key = name.slice(prefix.length);"
      + "  if (name.startsWith(prefix) && !isSet(key)) { globalThis[key] = value; known.set(key, text(key)); } });"
      + "const changes = () => JSON.stringify(Object.fromEntries(Object.keys(globalThis).filter(isSet)"
      + "  .map((key) => (known.set(key, text(key)), [key, globalThis[key]]))));"
      + "return { put, changes }; })()";

  private void connectAttributes(Object test) throws Exception {
    Object engine = call(test, "getExecutionEnvironment");
    attributes.put(test, call(engine, "eval", "js", EXCHANGE));
    if (globalEngine == null) {
      globalEngine = call(engine.getClass(), "create", (Object) new String[0]);
      globals = call(globalEngine, "eval", "js", EXCHANGE);
    }
    call(test, "setGlobalExecutionEnvironment", globalEngine);
  }

  /** As much of JSON as the protocol needs. Whole numbers are Long, and others Double. */
  private static final class Json {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+\"|[\\[\\]{}]|[^\\s,:\\[\\]{}]+");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");

    @SuppressWarnings("unchecked")
    static Map<String, Object> object(String text) {
      var tokens = TOKEN.matcher(text).results().map(MatchResult::group).iterator();
      return (Map<String, Object>) read(tokens.next(), tokens);
    }

    private static Object read(String token, Iterator<String> rest) {
      switch (token) {
        case "{":
          var members = new LinkedHashMap<Object, Object>();
          while (!(token = rest.next()).equals("}")) members.put(read(token, rest), read(rest.next(), rest));
          return members;
        case "[":
          var items = new ArrayList<>();
          while (!(token = rest.next()).equals("]")) items.add(read(token, rest));
          return items;
        case "null":
          return null;
        case "true":
        case "false":
          return Boolean.valueOf(token);
        default:
          if (token.startsWith("\"")) return ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll(Json::unescape);
          return token.matches("-?\\d{1,18}") ? (Object) Long.valueOf(token) : (Object) Double.valueOf(token);
      }
    }

    private static String unescape(MatchResult escape) {
      String code = escape.group(1);
      int known = "bfnrt".indexOf(code);
      if (code.length() > 1) code = Character.toString((char) Integer.parseInt(code.substring(1), 16));
      return Matcher.quoteReplacement(known < 0 ? code : "\b\f\n\r\t".substring(known, known + 1));
    }

    static String print(Object value) {
      if (value == null || value instanceof Boolean || value instanceof Number) return String.valueOf(value);
      if (value instanceof Map) {
        return ((Map<?, ?>) value).entrySet().stream().map(each -> print("" + each.getKey()) + ":" + print(each.getValue()))
            .collect(Collectors.joining(",", "{", "}"));
      }
      if (value.getClass().isArray()) {
        return print(IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).collect(Collectors.toList()));
      }
      if (value instanceof Collection) {
        return ((Collection<?>) value).stream().map(Json::print).collect(Collectors.joining(",", "[", "]"));
      }
      return value.toString().chars()
          .mapToObj(c -> c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
          .collect(Collectors.joining("", "\"", "\""));
    }
  }
}
