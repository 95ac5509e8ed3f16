use grid_core::Mask;
use grid_core::text::{NoteKind, Reader};

use crate::{reads, refuses};

#[test]
fn lists_read_the_same_in_every_language() {
    reads(
        "#../.#.",
        &[
            "board := [][]int{{1, 0, 0}, {0, 1, 0}}",
            "var b = [2][3]int{\n\t{1, 0, 0},\n\t{0, 1, 0},\n}",
            "int[,] b = new int[2,3] { {1,0,0}, {0,1,0} };",
            "int[][] b = { new int[] {1,0,0}, new int[]{0,1,0} };",
            "List.of(List.of(1,0,0), Arrays.asList(0,1,0))",
            "val b = Array(Array[Int](1,0,0), Array[Int](0,1,0))",
            "val b = listOf<List<Int>>(listOf<Int>(1,0,0), listOf(0,1,0))",
            "const B: [[u8; 3]; 2] = [[1u8, 0, 0], [0, 1, 0]];",
            "let b: &'static [&[bool]] = &[&[true, false, false], &[false, true, false]];",
            "let b = vec![vec![1, 0, 0], Vec::from([0, 1, 0])];",
            "std::array<std::array<float, 3>, 2> b{{ {1.0f,0,0}, {0,1.f,0} }};",
            "char b[2][4] = {\"#..\", \".#.\"};",
            "b = ((1, 0, 0), (0, 1, 0))",
            "b: list[list[int]] = [[True, False, False], [False, True, False]]",
            "b = [list(\"#..\"), list('.#.')]",
            "[['#', '.', '.'], ['.', '#', '.']]",
            "[[\"#\", \" \", \" \"], [\" \", \"#\", \" \"]]",
            "[\"#  \", \" #\"]",
            "[\"1 0 0\", \"0 1 0\"]",
            "[[#, ., .], [., #, .]]",
            "array([[1., 0., 0.],\n       [0., 1., 0.]], dtype=float32)",
            "[[ True False False]\n [False  True False]]",
            "A = [1 0 0; 0 1 0];",
            "[[np.int64(1), np.int64(0), np.float32(0.0)], [np.False_, np.True_, np.uint8(0)]]",
            "b = np.uint8([[1,0,0],[0,1,0]])",
            "let b = [b\"#..\", b\".#.\"];",
            "let b = [[b'#', b'.', b'.'], [b'.', b'#', b'.']];",
            "int b[][3] = {{1,0,0},{0,1,0}};",
            "- [1, 0, 0]\n- [0, 1, 0]",
            "[1, 0, 0],\n# the second row\n[0, 1, 0],",
            "[1,0,0],[0,1,0]",
            "\"[[1,0,0],[0,1,0]]\"",
            "'[[1,0,0],[0,1,0]]'",
            "{\"name\": \"x\", \"start\": [0, 0], \"grid\": [[1,0,0],[0,1,0]], \"n\": 1}",
            "| input | result |\n|---|---|\n| `[[1,0,0],[0,1,0]]` | 1 |",
            "```json\n[[1,\u{A0}0,0],\n\u{A0}[0,1,0]]\n```",
        ],
    );
}

#[test]
fn declarations_and_comments_around_a_list_are_skipped() {
    reads(
        "#../.#.",
        &[
            "import numpy as np\n# old = [[1,1],[1,1]]\nn = 2\nb = np.array([\n  [1,0,0],  # row 0\n  [0,1,0],  # 1\n])\nprint(b[0][1], len(b))",
            "/* was\n{{1,1},{0,0}} */\nint b[2][3] = {{1,0,0}, // it's the top [0]\n{0,/*1*/1,0}};",
            "#include <vector>\nint main() {\n  for (int i = 0; i < 1; i++) f(1, 0);\n  vector<vector<int>> b = {{1,0,0},{0,1,0}};\n  return 0;\n}",
            "def solution(board):\n    return 0\n\nstart = (0, 0)\nassert solution([[1,0,0],[0,1,0]], 1) == 7",
            "Input: grid = [[1,0,0],[0,1,0]], k = 1\nOutput: 6",
            "board =\n[[1,0,0],[0,1,0]]",
            "b = [\n  [1,0,0], # 1,\n  [0,1,0],\n]",
            "assert solution([[1,0,0],[0,1,0]]) == 1",
            "Example 1 - [[1,0,0],[0,1,0]] -> 1",
            "* [[1,0,0],[0,1,0]].",
            "Input: grid = [[1,0,0],[0,1,0]]\nOutput: true\n\nConstraints:\n\n1 <= m, n <= 300",
            "b = [[1,0,0],[0,1,0]]\nseen[0][0] = True\nsolve(b=b)  # b[0][0] = 0",
            "int[][] b = {{1,0,0},{0,1,0}};\nint n = b.length, m = b[0].size();",
            "char[][] b = {\"#..\".toCharArray(), \".#.\".toCharArray()};",
            "grid = [[1,0,0],[0,1,0]]\nfor row in grid:\n    print(row)",
            "print(orangesRotting([[1,0,0],[0,1,0]]))",
            "void f() {\n  int b[2][3] = {{1,0,0},{0,1,0}};\n  seen[0][0] = 1;\n}",
            "b = [[1,0,0],[0,1,0]]\nseen.append(b[0])\nb[0] == seen[0]",
        ],
    );
}

#[test]
fn shorthand_and_computation_are_refused() {
    let texts = [
        "[[0]*3, [1,1,1]]",
        "[[0,1]] * 2",
        "[[0,1],[1,1]].toReversed()",
        "[[0] for _ in range(3)]",
        "[[0,1], ..., [1,0]]",
        "[[0 1]\n ...\n [1 0]]",
        "[[0, …, 1]]",
        "vec![vec![0; 1]; 1]",
        "[[0,1],[1,0]] + [[1,1]]",
        "np.array([[0,1],[0,0]]).T",
        "b = [[0,1],[0,0]]\nb[0][0] = 1",
        "[[0,1],[0,0]][::-1]",
        "A = 1 - np.array([[0,1],[0,0]])",
        "np.array([[0,1],[0,0]]) == 0",
        "np.array([[0,1],[0,0]]) != True",
        "np.rot90([[0,1],[0,0]])",
        "list(zip(*[[0,1],[0,0]]))",
        "a = 2*[[0,1]]",
        "A = [0 1; 0 0].';",
        "A = ~[0 1; 0 0];",
        "a = [[0,1],[0,0]]\na[0] = [1,1]",
        "a = [[0,1],[0,0]]\na[0][1] ^= 1",
        "let mut a = vec![vec![0,1]];\na.push(vec![1,1]);",
        "a = [[0,1]]\na[0].append(1)",
        "a = [[0,1]]; a[0][0] = 1",
        "void f() {\n  int a[1][2] = {{0,1}};\n  a[0][0] = 1;\n}",
        "a = [[0,1]]\na = np.rot90(a)",
        "a = [[0,1]]\na = a[::-1]",
        "a = np.array([[0,1]])\na = 1 - a",
        "a = np.array([[0,1]])\na = a.T",
        "a = np.array([[0,1]])\na[a == 0] = 1",
        "np.array([[0,1]]).astype(int)",
        "vec![[1, 0].to_vec(), [0, 1].to_vec()]",
        "[[\"#\".repeat(2)], [\".\"]]",
        "flipud([[0,1],[1,1]])",
        "numpy.rot90(array([[0,1],[1,1]]))",
        "rotateMatrix([[0,1],[1,1]])",
        "matrix(c(0,1,1,1,0,0), nrow=2, byrow=TRUE)",
        "[row[::-1] for row in [[0,1],[0,0]]]",
        "b = ones - np.array([[0,1]])",
        "np.array([[0,1]]) ^ 1",
        "np.array([[0,1]]) - 1",
        "const a = [[0,1],[1,1]]\n  .reverse();",
        "a = [[0,1]]\nfor c in range(2): a[0][c] = 1",
        "a = [[0,1]]\nb = np.flipud(a)",
        "a = [[0,1]]\na = other",
        "g = [[0,1]]\ng[0][0] = 1",
        "grid = [[0,1],[0,0]]\ndel grid[0]",
        "grid = [[0,1]]\nfor row in grid:\n    row.reverse()",
        "Input: grid = [[0,1]]\ngrid[0][0]++",
    ];
    refuses(&texts.map(|text| (text, "shorthand")));
}

#[test]
fn a_faulty_list_is_refused_where_the_fault_is() {
    refuses(&[
        ("[[0,0],\n[1],\n[0,0]]", "line 2, column 1: ragged"),
        ("[[0,0],[]]", "ragged"),
        ("[[0,0],[10,1]]", "column 9: \"10\""),
        ("[[0,0],[-1,1]]", "column 9: \"-1\""),
        ("[[0,0],[- 1,1]]", "column 9"),
        ("[[0,,1]]", "column 5: a cell is missing"),
        ("[[0,0],[1,1],[0,", "column 14: this is never closed"),
        ("[[0,0],[1,1}]", "column 12: this bracket closes nothing"),
        ("[[0,1], row, [1,0]]", "\"row\" is not a cell"),
        ("[[0,1], [a, b], [1,0]]", "column 9"),
        ("[[0,1], 1, [1,0]]", "one depth"),
        ("{{0,1},{{1},{0}},{1,1}}", "one depth"),
        ("[0,1]\n[a,b]\n[1,0]", "line 2"),
        ("[0,2]\n[1,0]", "line 1, column 4"),
        ("[\"..#\", \"#?.\"]", "column 11"),
        ("[\"###\", \"\", \"###\"]", "a cell is missing"),
        ("[\"#\", \".\"]", "could be the cells of a row"),
        ("[0 1\n 1 0]", "could be one row or several"),
        ("int b[3][3] = {{0,1},{1,0}};", "the declaration says 3x3"),
        ("int b[][3] = {{0,1},{1,0}};", "the declaration says 2x3"),
        (
            "int b[2][2] = {0,1,1,0};",
            "column 15: there are no cells: a flat list",
        ),
        ("A = [0 1\n 1 0];", "a list for each row"),
        ("[[0,1]] /* cut", "never closed"),
        ("[[]]", "no cells"),
    ]);
}

#[test]
fn a_start_or_goal_beside_a_grid_gets_a_note() {
    let ends = |text: &str| {
        let notes = Reader::new().one(text).unwrap().notes;
        notes
            .iter()
            .filter(|note| matches!(note.kind, NoteKind::End(_)))
            .count()
    };
    assert_eq!(
        ends(r#"{"grid": [[0,1]], "start": [0,0], "goal": {"x": 1, "y": 0}}"#),
        2
    );
    assert_eq!(ends("grid = [[0,1]]\nstartPos = (0, 0)\nend = (0, 1)"), 2);
    assert_eq!(ends("int goal[2] = {0, 1};\nint grid[1][2] = {{0,1}};"), 1);
    assert_eq!(ends("Start: 0,0\n010"), 1);
    assert_eq!(ends("Goal: reach the exit\ntarget = 5\n[[0,1]]"), 0);
}

#[test]
fn digits_packed_with_commas_agree_with_spaced_ones() {
    let mut rng = fastrand::Rng::with_seed(1);
    let items = ["0", "1", "0", "1", "2", "10", "-1", "1.0", "", "x"];
    for _ in 0..500 {
        let mut row = || [(); 3].map(|()| rng.choice(items).unwrap()).join(",");
        let packed = format!("[[{}],[{}]]", row(), row());
        let read = |text: &str| text.parse::<Mask>().map_err(|error| error.cause().clone());
        assert_eq!(read(&packed), read(&packed.replace(',', " , ")), "{packed}");
    }
}

#[test]
fn a_name_may_be_given_to_one_list_after_another() {
    let sheets = Reader::new()
        .all("piece = [[1]]\npiece = [[1,1]]")
        .unwrap()
        .value;
    assert_eq!(sheets.len(), 2);
}

#[test]
fn a_label_is_what_stands_before_its_grid() {
    let labels = |text| {
        Reader::new()
            .all(text)
            .unwrap()
            .value
            .into_iter()
            .map(|sheet| sheet.label)
            .collect::<Vec<_>>()
    };
    assert_eq!(labels("f(a=[[0]], b=[[1]])"), ["f(a=", ", b="]);
    assert_eq!(labels("[[0]]  # first\nsecond = [[1]]"), ["", "second ="]);
}
