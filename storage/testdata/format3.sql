-- Format 3, the first released: what that pitwall left when it was killed during real use, as `sqlite3 pitwall.db .dump` prints it.
-- Only the secret that signs cookies is blanked. Never edit this file; a later format gets one of its own.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO goose_db_version VALUES(1,0,1,'2027-01-02 16:42:09');
INSERT INTO goose_db_version VALUES(2,1,1,'2027-01-02 16:42:09');
INSERT INTO goose_db_version VALUES(3,2,1,'2027-01-02 16:42:09');
INSERT INTO goose_db_version VALUES(4,3,1,'2027-01-02 16:42:09');
CREATE TABLE identity (id TEXT NOT NULL, secret BLOB NOT NULL) STRICT;
INSERT INTO identity VALUES('1b956d6c',zeroblob(32));
CREATE TABLE dispatches (
  key      TEXT PRIMARY KEY,
  at       INTEGER NOT NULL,
  runs     TEXT NOT NULL, -- JSON
  rejected TEXT NOT NULL  -- JSON
) STRICT;
INSERT INTO dispatches VALUES('adcac3b2-94d9-4e76-8002-fa267d471cf6',1798908130137,'[1]','null');
INSERT INTO dispatches VALUES('755019d7-47e3-46a5-b1c5-0ee849c2ea2e',1798908130953,'[2]','null');
INSERT INTO dispatches VALUES('daf09bef-cfee-4df4-9de3-2f5cf7c6a6ad',1798908131076,'[3]','null');
INSERT INTO dispatches VALUES('ESSCPVRCOK52Z54UXBY4PC6A5N',1798908132000,'[4]','null');
INSERT INTO dispatches VALUES('2VOT5MBDDJXKDX7265I6AZNGJ5',1798908132071,'[5]','null');
INSERT INTO dispatches VALUES('CLVTOCK6YIXNYU7ONCQ7MMGTGO',1798908132111,'[6]','null');
INSERT INTO dispatches VALUES('3cc7d9d6-9cdd-43bc-8223-ff81b3f22b9c',1798908132169,'[7]','null');
INSERT INTO dispatches VALUES('W4ZBAWYJJRZKWWDSAQ42CQDKTM',1798908132180,'[8]','null');
INSERT INTO dispatches VALUES('2862a3be-67dc-43b3-ab57-5eb418dbf18e',1798908132241,'[9,10]','null');
INSERT INTO dispatches VALUES('IIAYLY3VWUPWAC2OVCYRFBIJVT',1798908132261,'[11]','null');
INSERT INTO dispatches VALUES('9eda3722-818c-4846-a300-c050ad920aba',1798908132311,'[12]','null');
INSERT INTO dispatches VALUES('43W6YRLZYS5AWJWFFZT3VNA3PM',1798908132322,'[13]','null');
INSERT INTO dispatches VALUES('fb019515-5749-49c8-b1f5-ddb0d1636a4a',1798908132816,'[14]','null');
INSERT INTO dispatches VALUES('KUX3E4FOFS44F6VLZEJCALYGWA',1798908132883,'[15]','null');
INSERT INTO dispatches VALUES('GQFFWTAMWDMPKIBLULNHOC3PWQ',1798908132929,'[16]','null');
INSERT INTO dispatches VALUES('3VQZBRLO3L63LPV2RLXDPNE3N4',1798908133048,'[17]','null');
CREATE TABLE runs (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  agent         TEXT NOT NULL,
  cwd           TEXT NOT NULL,
  project       TEXT NOT NULL,
  isolation     TEXT NOT NULL,
  fork_of       INTEGER NOT NULL,
  created_at    INTEGER NOT NULL,
  lease         TEXT NOT NULL,
  -- Differs between the runs that may share a lease: resumed ones, and a batch's items on different models.
  lease_variant TEXT NOT NULL,
  -- How much clean-up has removed: 1 the result files, 2 the transcript too.
  swept         INTEGER NOT NULL DEFAULT 0,
  parent        TEXT NOT NULL,
  state         TEXT NOT NULL,
  attempt       INTEGER NOT NULL,
  model         TEXT NOT NULL,
  model_from    TEXT NOT NULL,
  thinking      TEXT NOT NULL,
  thinking_from TEXT NOT NULL,
  input         INTEGER NOT NULL,
  output        INTEGER NOT NULL,
  cache_read    INTEGER NOT NULL,
  cache_write   INTEGER NOT NULL,
  cost          REAL NOT NULL,
  context       INTEGER NOT NULL,
  context_limit INTEGER NOT NULL,
  fate          TEXT NOT NULL,
  started_at    INTEGER NOT NULL,
  ended_at      INTEGER NOT NULL,
  reason        TEXT NOT NULL,
  unresumable   TEXT NOT NULL,
  -- The long values come last, so that reading the others never follows an overflow page.
  task          TEXT NOT NULL,
  tools         TEXT NOT NULL, -- JSON, as are the rest
  notes         TEXT NOT NULL,
  edits         TEXT NOT NULL,
  thread        TEXT NOT NULL,
  orders        TEXT NOT NULL
, outcome TEXT GENERATED ALWAYS AS (CASE
  WHEN state IN ('queued', 'running', 'landing', 'parked') THEN 'unfinished'
  WHEN fate IN ('landed', 'discarded') THEN fate
  WHEN state != 'completed' THEN state
  WHEN fate = 'direct' THEN 'landed'
  WHEN fate = 'kept' THEN 'kept'
  ELSE 'answered' END) VIRTUAL, caller INTEGER NOT NULL DEFAULT 0, workflow INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0, conducted INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO runs VALUES(1,'scout','/home/user/project','/home/user/project','shared',0,1798908130136,'15d4243f0c0f15fddd449c9f81a928de','#1',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',2,'scripted/main','the parent','low','the role''s default',3000,300,0,0,0.013500000000000001582,1100,200000,'none',1798908132790,1798908132796,'','','[[map]] do part map','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":8309,"answered":true,"keys":["PWOBUOXVYEUSNOHDWXG3G57Y33"],"pi":"1249-1798908129138"}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,0,0,0);
INSERT INTO runs VALUES(2,'artisan','/home/user/project','/home/user/project','worktree',0,1798908130952,'c23ef179d4f355e6b6d856cf038059de','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','high','the role''s default',2000,200,0,0,0.0090000000000000010547,1100,200000,'landed',1798908130985,1798908131052,'','','[[land]] do part land','["read","bash","edit","write"]','null','{"fate":"landed","files":[{"path":"new.txt","status":"added","added":1,"deleted":0}],"base":"main at 61d68cc","patch":"/home/user/.pi/agent/pitwall/edits/2/1.patch","bytes":186,"ref":"refs/pitwall/1b956d6c/2/1","since":"2027-01-02T16:42:11.052762327Z"}','{"offset":7990,"answered":true,"checked":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are an artisan. You own one change from start to finish: the code, its tests and its docs. Nobody can answer questions from you, so settle small doubts by the project''s conventions and say what you chose.\n\n- Read the code and the project''s instructions first. Facts in your brief are leads: check those that you rely on.\n- Confirm a defect before you edit, with a failing test where you can. If it is not there, change nothing and show why.\n- Fix the cause, in the style of the code around it. Leave no stub, and make no change that the brief does not need.\n- The files may hold a person''s uncommitted work. Never revert, stash or overwrite changes that are not yours.\n- Run the narrowest checks that prove the change, and then the project''s usual ones. Never weaken a test to make it pass.\n- Leave your edits uncommitted and unstaged. Never commit, push, tag, release or switch branch.\n\nYour last message is all that the caller gets. Keep it under 30 lines, in this form:\n\nOutcome: done, partly done or not done, and why, in one sentence.\nChanged: each path, and what changed there.\nChecks: each command that you ran, and its result. Name those that you could not run.\nOpen: risks, assumptions and work left, if any.","check":"true"}',0,0,0,0);
INSERT INTO runs VALUES(3,'artisan','/home/user/project','/home/user/project','worktree',0,1798908131076,'7da92747e197e30c86e71ecd0bb09358','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','high','the role''s default',2000,200,0,0,0.0090000000000000010547,1100,200000,'kept',1798908131108,1798908131188,'','','[[conflict]] do part conflict','["read","bash","edit","write"]','null','{"fate":"kept","files":[{"path":"f.txt","status":"modified","added":1,"deleted":1}],"base":"main at 61d68cc with uncommitted changes","cause":"conflict","detail":"The edits conflict with changes in the checkout: f.txt. Apply them with conflict markers, have an agent resolve them, or discard them.","blocked":["f.txt"],"patch":"/home/user/.pi/agent/pitwall/edits/3/1.patch","bytes":188,"ref":"refs/pitwall/1b956d6c/3/1","worktree":"/home/user/.pi/agent/pitwall/worktrees/200319199/project","since":"2027-01-02T16:42:11.188977544Z"}','{"offset":8198,"answered":true,"checked":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are an artisan. You own one change from start to finish: the code, its tests and its docs. Nobody can answer questions from you, so settle small doubts by the project''s conventions and say what you chose.\n\n- Read the code and the project''s instructions first. Facts in your brief are leads: check those that you rely on.\n- Confirm a defect before you edit, with a failing test where you can. If it is not there, change nothing and show why.\n- Fix the cause, in the style of the code around it. Leave no stub, and make no change that the brief does not need.\n- The files may hold a person''s uncommitted work. Never revert, stash or overwrite changes that are not yours.\n- Run the narrowest checks that prove the change, and then the project''s usual ones. Never weaken a test to make it pass.\n- Leave your edits uncommitted and unstaged. Never commit, push, tag, release or switch branch.\n\nYour last message is all that the caller gets. Keep it under 30 lines, in this form:\n\nOutcome: done, partly done or not done, and why, in one sentence.\nChanged: each path, and what changed there.\nChecks: each command that you ran, and its result. Name those that you could not run.\nOpen: risks, assumptions and work left, if any.","check":"true"}',0,0,0,0);
INSERT INTO runs VALUES(4,'scout','/home/user/project','/home/user/project','shared',0,1798908131245,'2e13ca7f8fc98947441381c648a97179','scripted/main',0,'','failed',1,'scripted/main','the parent','low','the role''s default',0,0,0,0,0.0,0,200000,'none',1798908132009,1798908132059,'scripted/main failed: 400: {"message":"no such thing"}.','','[[fail]] do part fail','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6308}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,0,0,0);
INSERT INTO runs VALUES(5,'scout','/home/user/project','/home/user/project','shared',0,1798908132071,'dc8239ce247011fbe6e6fc356cc412d6','scripted/main',0,'','stopped',1,'scripted/main','the parent','low','the role''s default',0,0,0,0,0.0,0,200000,'none',1798908132077,1798908132100,'stopped by a person.','','[[stop]] do part stop','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6289}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,0,0,0);
INSERT INTO runs VALUES(6,'scout','/home/user/project','/home/user/project','shared',0,1798908132111,'20a1b6cf29e4a1782d96bf6016bab6a6','scripted/main',0,'','parked',1,'scripted/main','the parent','low','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132117,1798908132157,'parked by a person.','','[[park]] do part park','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":7207}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,0,0,0);
INSERT INTO runs VALUES(7,'scout','/home/user/project','/home/user/project','shared',0,1798908132168,'66e2715e2a495d6691f2c30b6838f7c9','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','low','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132174,1798908132180,'','','[[first]] do part first','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6413,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,1,1,1);
INSERT INTO runs VALUES(8,'planner','/home/user/project','/home/user/project','shared',0,1798908132180,'cef6d701cea4676071f0451f0595381a','DAIJZO2SKUILHKUED2D6FNBTLB',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','high','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132184,1798908132194,'','','[[second]] do part second DONE-first','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6928,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a planner. An agent that has seen none of this code will carry out your plan, so every step must stand on its own. You change nothing.\n\nFindings in your brief are leads: open the files that the plan depends on. Prefer the smallest change that meets the goal, and what the project already has to anything new. Order the steps so that the project works after each. Settle small doubts yourself and say what you chose.\n\nConsult `advisor` only when you are really stuck. Give it your role, the exact question, the files and what you tried. The decision stays yours.\n\nYour last message is all that the caller gets. Keep it under 40 lines, in this form:\n\nGoal: one sentence, with what is out of scope.\nSteps: numbered; for each, the paths, the change and how to tell that it works.\nChecks: the commands that prove the whole.\nRisks: assumptions and open decisions, if any.","consults":["advisor"],"team":{"advisor":{"run":{"id":0,"agent":"advisor","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong."},"about":"Gives a second opinion on a hard decision or a dead end, with one recommendation."}}}',0,1,2,1);
INSERT INTO runs VALUES(9,'scout','/home/user/project','/home/user/project','shared',0,1798908132241,'748b1b1d8d538d55b998b38c614cd80d','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','low','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132247,1798908132258,'','','[[left]] do part left','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6410,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,2,1,1);
INSERT INTO runs VALUES(10,'scout','/home/user/project','/home/user/project','shared',0,1798908132241,'8fc402dcee47a165af1a1b2e8cabdc32','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','low','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132247,1798908132260,'','','[[right]] do part right','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6413,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,2,2,1);
INSERT INTO runs VALUES(11,'planner','/home/user/project','/home/user/project','shared',0,1798908132261,'47725d1c09a47bdc1b97d18d1600ae17','7KXAK6VUI6AP5BK7SWIIHI5F65',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','high','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132265,1798908132271,'','',replace('[[sum]] do part sum ## Task 1 (#9 scout): [[left]] do part left\nDONE-left\n\n## Task 2 (#10 scout): [[right]] do part right\nDONE-right','\n',char(10)),'["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":7025,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a planner. An agent that has seen none of this code will carry out your plan, so every step must stand on its own. You change nothing.\n\nFindings in your brief are leads: open the files that the plan depends on. Prefer the smallest change that meets the goal, and what the project already has to anything new. Order the steps so that the project works after each. Settle small doubts yourself and say what you chose.\n\nConsult `advisor` only when you are really stuck. Give it your role, the exact question, the files and what you tried. The decision stays yours.\n\nYour last message is all that the caller gets. Keep it under 40 lines, in this form:\n\nGoal: one sentence, with what is out of scope.\nSteps: numbered; for each, the paths, the change and how to tell that it works.\nChecks: the commands that prove the whole.\nRisks: assumptions and open decisions, if any.","consults":["advisor"],"team":{"advisor":{"run":{"id":0,"agent":"advisor","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong."},"about":"Gives a second opinion on a hard decision or a dead end, with one recommendation."}}}',0,2,3,1);
INSERT INTO runs VALUES(12,'planner','/home/user/project','/home/user/project','shared',0,1798908132310,'d78456fed873a57ed156f27afa52ed28','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','high','the role''s default',2000,200,0,0,0.0090000000000000010547,1100,200000,'none',1798908132316,1798908132745,'','','[[asker]] do part asker','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":7998,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a planner. An agent that has seen none of this code will carry out your plan, so every step must stand on its own. You change nothing.\n\nFindings in your brief are leads: open the files that the plan depends on. Prefer the smallest change that meets the goal, and what the project already has to anything new. Order the steps so that the project works after each. Settle small doubts yourself and say what you chose.\n\nConsult `advisor` only when you are really stuck. Give it your role, the exact question, the files and what you tried. The decision stays yours.\n\nYour last message is all that the caller gets. Keep it under 40 lines, in this form:\n\nGoal: one sentence, with what is out of scope.\nSteps: numbered; for each, the paths, the change and how to tell that it works.\nChecks: the commands that prove the whole.\nRisks: assumptions and open decisions, if any.","consults":["advisor"],"team":{"advisor":{"run":{"id":0,"agent":"advisor","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong."},"about":"Gives a second opinion on a hard decision or a dead end, with one recommendation."}}}',0,0,0,0);
INSERT INTO runs VALUES(13,'advisor','/home/user/project','/home/user/project','shared',0,1798908132322,'81a3a5e7e7a8e3d95760377f1384950d','ZMGSVKFZ4ACOKOLEDN2YDDYUOG',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','high','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132685,1798908132738,'','','[[consult]] do part consult','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6422,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong.\n\nA sub-agent in the role planner is consulting you. It waits for your answer, and stays the owner of the work."}',12,0,0,0);
INSERT INTO runs VALUES(14,'scout','/home/user/project','/home/user/project','shared',0,1798908132816,'7667bd0c1b37742d6df8dec68aaab760','scripted/main',0,'01a2d747-b10a-74a0-b757-b449573ef473','completed',1,'scripted/main','the parent','low','the role''s default',1000,100,0,0,0.0045000000000000005273,1100,200000,'none',1798908132826,1798908132865,'','','[[undelivered]] do part undelivered','["read","grep","find","ls"]','null','{"fate":"none"}','{"offset":6432,"answered":true,"pi":"1249-1798908129138"}','{"rolePrompt":"You are a scout. Another agent has a question about this code, and you find out where the answer lies. You cannot change anything, and nobody can answer questions from you.\n\nSearch before you read. Make independent searches in one turn, open only the line ranges that matter, and follow a symbol from its definition to its callers and tests. Stop as soon as more reading would not change your answer.\n\nYour last message is all that the caller gets. Give it in this form:\n\n1. The answer, in one or two sentences.\n2. At most 15 facts, most useful first, one to a line: `path:lines` and what is there. Cite only lines that you saw, and mark an inference as \"(inferred)\".\n3. \"Not found:\" and what you searched for in vain or did not reach, if anything.\n\nNo code listings, plans or account of your search."}',0,0,0,0);
INSERT INTO runs VALUES(15,'artisan','/home/user/project','/home/user/project','shared',0,1798908132882,'52ee1c534422fc8b658335bcabc846d5','scripted/main',0,'','running',1,'scripted/main','the parent','high','the role''s default',0,0,0,0,0.0,0,200000,'direct',1798908132899,0,'','','[[running]] do part running','["read","bash","edit","write"]','null','{"fate":"direct"}','{"offset":0,"owed":["Task:\n[[running]] do part running"]}','{"rolePrompt":"You are an artisan. You own one change from start to finish: the code, its tests and its docs. Nobody can answer questions from you, so settle small doubts by the project''s conventions and say what you chose.\n\n- Read the code and the project''s instructions first. Facts in your brief are leads: check those that you rely on.\n- Confirm a defect before you edit, with a failing test where you can. If it is not there, change nothing and show why.\n- Fix the cause, in the style of the code around it. Leave no stub, and make no change that the brief does not need.\n- The files may hold a person''s uncommitted work. Never revert, stash or overwrite changes that are not yours.\n- Run the narrowest checks that prove the change, and then the project''s usual ones. Never weaken a test to make it pass.\n- Leave your edits uncommitted and unstaged. Never commit, push, tag, release or switch branch.\n\nYour last message is all that the caller gets. Keep it under 30 lines, in this form:\n\nOutcome: done, partly done or not done, and why, in one sentence.\nChanged: each path, and what changed there.\nChecks: each command that you ran, and its result. Name those that you could not run.\nOpen: risks, assumptions and work left, if any."}',0,3,1,1);
INSERT INTO runs VALUES(16,'artisan','/home/user/project','/home/user/project','worktree',0,1798908132928,'7b438eab7398bba5f36b29c50eb13a48','scripted/main',0,'','landing',1,'scripted/main','the parent','high','the role''s default',2000,200,0,0,0.0090000000000000010547,1100,200000,'pending',1798908132963,0,'','','[[landing]] do part landing','["read","bash","edit","write"]','null','{"fate":"pending","files":[{"path":"b.txt","status":"added","added":1,"deleted":0}],"base":"main at 61d68cc with uncommitted changes","patch":"/home/user/.pi/agent/pitwall/edits/16/1.patch","bytes":180,"ref":"refs/pitwall/1b956d6c/16/1","worktree":"/home/user/.pi/agent/pitwall/worktrees/2840635558/project"}','{"offset":7997,"answered":true,"checked":true}','{"rolePrompt":"You are an artisan. You own one change from start to finish: the code, its tests and its docs. Nobody can answer questions from you, so settle small doubts by the project''s conventions and say what you chose.\n\n- Read the code and the project''s instructions first. Facts in your brief are leads: check those that you rely on.\n- Confirm a defect before you edit, with a failing test where you can. If it is not there, change nothing and show why.\n- Fix the cause, in the style of the code around it. Leave no stub, and make no change that the brief does not need.\n- The files may hold a person''s uncommitted work. Never revert, stash or overwrite changes that are not yours.\n- Run the narrowest checks that prove the change, and then the project''s usual ones. Never weaken a test to make it pass.\n- Leave your edits uncommitted and unstaged. Never commit, push, tag, release or switch branch.\n\nYour last message is all that the caller gets. Keep it under 30 lines, in this form:\n\nOutcome: done, partly done or not done, and why, in one sentence.\nChanged: each path, and what changed there.\nChecks: each command that you ran, and its result. Name those that you could not run.\nOpen: risks, assumptions and work left, if any.","check":"true"}',0,0,0,0);
INSERT INTO runs VALUES(17,'artisan','/home/user/project','/home/user/project','shared',0,1798908133047,'d41ac79d5c362c7b24d76083a2f4e624','scripted/main',0,'','queued',0,'scripted/main','the parent','high','the role''s default',0,0,0,0,0.0,0,0,'none',0,0,'','','[[queued]] do part queued','["read","bash","edit","write"]','null','{"fate":"none"}','{"offset":0,"owed":["Task:\n[[queued]] do part queued"]}','{"rolePrompt":"You are an artisan. You own one change from start to finish: the code, its tests and its docs. Nobody can answer questions from you, so settle small doubts by the project''s conventions and say what you chose.\n\n- Read the code and the project''s instructions first. Facts in your brief are leads: check those that you rely on.\n- Confirm a defect before you edit, with a failing test where you can. If it is not there, change nothing and show why.\n- Fix the cause, in the style of the code around it. Leave no stub, and make no change that the brief does not need.\n- The files may hold a person''s uncommitted work. Never revert, stash or overwrite changes that are not yours.\n- Run the narrowest checks that prove the change, and then the project''s usual ones. Never weaken a test to make it pass.\n- Leave your edits uncommitted and unstaged. Never commit, push, tag, release or switch branch.\n\nYour last message is all that the caller gets. Keep it under 30 lines, in this form:\n\nOutcome: done, partly done or not done, and why, in one sentence.\nChanged: each path, and what changed there.\nChecks: each command that you ran, and its result. Name those that you could not run.\nOpen: risks, assumptions and work left, if any."}',0,0,0,0);
CREATE TABLE moments (
  id      INTEGER PRIMARY KEY,
  run     INTEGER NOT NULL REFERENCES runs,
  at      INTEGER NOT NULL,
  event   TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  blocker INTEGER NOT NULL,
  detail  TEXT NOT NULL
) STRICT;
INSERT INTO moments VALUES(1,1,1798908130136,'dispatch',0,0,'');
INSERT INTO moments VALUES(2,1,1798908130137,'admit',0,0,'');
INSERT INTO moments VALUES(3,1,1798908130814,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(4,1,1798908130879,'complete',1,0,'');
INSERT INTO moments VALUES(5,2,1798908130952,'dispatch',0,0,'');
INSERT INTO moments VALUES(6,2,1798908130953,'admit',0,0,'');
INSERT INTO moments VALUES(7,2,1798908130985,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(8,2,1798908131014,'land',1,0,'');
INSERT INTO moments VALUES(9,2,1798908131041,'admit',1,0,'');
INSERT INTO moments VALUES(10,2,1798908131052,'complete',1,0,'');
INSERT INTO moments VALUES(11,3,1798908131076,'dispatch',0,0,'');
INSERT INTO moments VALUES(12,3,1798908131077,'admit',0,0,'');
INSERT INTO moments VALUES(13,3,1798908131108,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(14,3,1798908131128,'land',1,0,'');
INSERT INTO moments VALUES(15,3,1798908131152,'admit',1,0,'');
INSERT INTO moments VALUES(16,3,1798908131188,'complete',1,0,'');
INSERT INTO moments VALUES(17,4,1798908131245,'dispatch',0,0,'');
INSERT INTO moments VALUES(18,4,1798908132000,'admit',0,0,'');
INSERT INTO moments VALUES(19,4,1798908132009,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(20,4,1798908132059,'fail',1,0,'scripted/main failed: 400: {"message":"no such thing"}.');
INSERT INTO moments VALUES(21,5,1798908132071,'dispatch',0,0,'');
INSERT INTO moments VALUES(22,5,1798908132072,'admit',0,0,'');
INSERT INTO moments VALUES(23,5,1798908132077,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(24,5,1798908132100,'stop',1,0,'stopped by a person.');
INSERT INTO moments VALUES(25,6,1798908132111,'dispatch',0,0,'');
INSERT INTO moments VALUES(26,6,1798908132112,'admit',0,0,'');
INSERT INTO moments VALUES(27,6,1798908132117,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(28,6,1798908132157,'park',1,0,'parked by a person.');
INSERT INTO moments VALUES(29,7,1798908132168,'dispatch',0,0,'');
INSERT INTO moments VALUES(30,7,1798908132169,'admit',0,0,'');
INSERT INTO moments VALUES(31,7,1798908132174,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(32,7,1798908132180,'complete',1,0,'');
INSERT INTO moments VALUES(33,8,1798908132180,'dispatch',0,0,'');
INSERT INTO moments VALUES(34,8,1798908132181,'admit',0,0,'');
INSERT INTO moments VALUES(35,8,1798908132184,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(36,8,1798908132194,'complete',1,0,'');
INSERT INTO moments VALUES(37,9,1798908132241,'dispatch',0,0,'');
INSERT INTO moments VALUES(38,10,1798908132241,'dispatch',0,0,'');
INSERT INTO moments VALUES(39,9,1798908132242,'admit',0,0,'');
INSERT INTO moments VALUES(40,9,1798908132247,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(41,10,1798908132242,'admit',0,0,'');
INSERT INTO moments VALUES(42,10,1798908132247,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(43,9,1798908132258,'complete',1,0,'');
INSERT INTO moments VALUES(44,10,1798908132260,'complete',1,0,'');
INSERT INTO moments VALUES(45,11,1798908132261,'dispatch',0,0,'');
INSERT INTO moments VALUES(46,11,1798908132261,'admit',0,0,'');
INSERT INTO moments VALUES(47,11,1798908132265,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(48,11,1798908132271,'complete',1,0,'');
INSERT INTO moments VALUES(49,12,1798908132310,'dispatch',0,0,'');
INSERT INTO moments VALUES(50,12,1798908132311,'admit',0,0,'');
INSERT INTO moments VALUES(51,12,1798908132316,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(52,13,1798908132322,'dispatch',0,0,'');
INSERT INTO moments VALUES(53,13,1798908132323,'admit',0,0,'');
INSERT INTO moments VALUES(54,13,1798908132685,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(55,13,1798908132738,'complete',1,0,'');
INSERT INTO moments VALUES(56,12,1798908132745,'complete',1,0,'');
INSERT INTO moments VALUES(57,1,1798908132785,'resume',1,0,'Look once more');
INSERT INTO moments VALUES(58,1,1798908132786,'admit',1,0,'');
INSERT INTO moments VALUES(59,1,1798908132790,'start',2,0,'scripted/main');
INSERT INTO moments VALUES(60,1,1798908132796,'complete',2,0,'');
INSERT INTO moments VALUES(61,14,1798908132816,'dispatch',0,0,'');
INSERT INTO moments VALUES(62,14,1798908132817,'admit',0,0,'');
INSERT INTO moments VALUES(63,14,1798908132826,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(64,14,1798908132865,'complete',1,0,'');
INSERT INTO moments VALUES(65,15,1798908132882,'dispatch',0,0,'');
INSERT INTO moments VALUES(66,15,1798908132883,'admit',0,0,'');
INSERT INTO moments VALUES(67,15,1798908132899,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(68,16,1798908132928,'dispatch',0,0,'');
INSERT INTO moments VALUES(69,16,1798908132929,'admit',0,0,'');
INSERT INTO moments VALUES(70,16,1798908132963,'start',1,0,'scripted/main');
INSERT INTO moments VALUES(71,16,1798908132995,'land',1,0,'');
INSERT INTO moments VALUES(72,16,1798908133032,'wait',1,15,'repository-lane');
INSERT INTO moments VALUES(73,17,1798908133047,'dispatch',0,0,'');
INSERT INTO moments VALUES(74,17,1798908133048,'wait',0,15,'repository-lane');
CREATE TABLE charges (
  id          INTEGER PRIMARY KEY,
  run         INTEGER NOT NULL REFERENCES runs,
  attempt     INTEGER NOT NULL,
  at          INTEGER NOT NULL,
  model       TEXT NOT NULL,
  input       INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cost        REAL NOT NULL
, day TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO charges VALUES(1,1,1,1798908130870,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(2,1,1,1798908130878,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(3,2,1,1798908130990,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(4,2,1,1798908131004,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(5,3,1,1798908131116,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(6,3,1,1798908131126,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(7,6,1,1798908132125,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(8,7,1,1798908132179,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(9,8,1,1798908132188,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(10,9,1,1798908132257,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(11,10,1,1798908132259,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(12,11,1,1798908132270,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(13,12,1,1798908132320,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(14,13,1,1798908132734,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(15,12,1,1798908132743,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(16,1,2,1798908132795,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(17,14,1,1798908132863,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(18,16,1,1798908132970,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
INSERT INTO charges VALUES(19,16,1,1798908132985,'scripted/main',1000,100,0,0,0.0045000000000000005273,'2027-01-02');
CREATE TABLE results (
  seq        INTEGER PRIMARY KEY,
  id         TEXT NOT NULL UNIQUE,
  run        INTEGER NOT NULL REFERENCES runs,
  parent     TEXT NOT NULL,
  pi         TEXT NOT NULL,
  offered_to TEXT NOT NULL,
  pending    INTEGER NOT NULL,
  at         INTEGER NOT NULL,
  state      TEXT NOT NULL,
  urgency    TEXT NOT NULL,
  model      TEXT NOT NULL,
  usage      TEXT NOT NULL, -- JSON
  text       TEXT NOT NULL
) STRICT;
INSERT INTO results VALUES(1,'L2TSW52DIOGQAVLP6LSZOHIBHJ',1,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','1249-1798908129138',0,1798908130879,'completed','routine','scripted/main','{"input":2000,"output":200,"cacheRead":0,"cacheWrite":0,"cost":0.009000000000000001}',replace('#1 scout completed (scripted/main, ↑2.0k ↓200, $0.0090, 100ms): [[map]] do part map\n\nThe sample has one café, 漢字 and ''quotes''.','\n',char(10)));
INSERT INTO results VALUES(2,'IQ67XPN56FJZE5YYTWVRJNP6S5',2,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','1249-1798908129138',0,1798908131052,'completed','routine','scripted/main','{"input":2000,"output":200,"cacheRead":0,"cacheWrite":0,"cost":0.009000000000000001}',replace('#2 artisan completed (scripted/main, ↑2.0k ↓200, $0.0090, 100ms): [[land]] do part land\nEdits: 1 file (new.txt) landed in the checkout, unstaged.\n\nDONE-land','\n',char(10)));
INSERT INTO results VALUES(3,'ITDBGT33UJZMC7HWRDDX2VRPJ7',3,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','1249-1798908129138',0,1798908131188,'completed','urgent','scripted/main','{"input":2000,"output":200,"cacheRead":0,"cacheWrite":0,"cost":0.009000000000000001}',replace('#3 artisan completed (scripted/main, ↑2.0k ↓200, $0.0090, 100ms): [[conflict]] do part conflict\nEdits: NOT landed (conflict), so the checkout does not have them. The edits conflict with changes in the checkout: f.txt. Apply them with conflict markers, have an agent resolve them, or discard them. Kept: 1 file (f.txt); see `pitwall recovery show 3`. Patch: /home/user/.pi/agent/pitwall/edits/3/1.patch\n\nDONE-conflict','\n',char(10)));
INSERT INTO results VALUES(4,'LDJ3AOVEO5DEILGSZ6GESBU54I',4,'','','',0,1798908132059,'failed','urgent','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#4 scout failed (scripted/main, ↑0 ↓0, $0.00, 100ms): [[fail]] do part fail\nReason: scripted/main failed: 400: {"message":"no such thing"}.\nIts session is kept: resume #4 to go on, rather than dispatching it again.','\n',char(10)));
INSERT INTO results VALUES(5,'SWRIDDSYVAMYAP3D5VRPPUZI2R',5,'','','',0,1798908132100,'stopped','urgent','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#5 scout stopped (scripted/main, ↑0 ↓0, $0.00, 0s): [[stop]] do part stop\nReason: stopped by a person.','\n',char(10)));
INSERT INTO results VALUES(6,'PXWSE25FV7Q24JSGUFL2PY3IIS',6,'','','',0,1798908132157,'parked','quiet','scripted/main','{"input":1000,"output":100,"cacheRead":0,"cacheWrite":0,"cost":0.0045000000000000005}',replace('#6 scout parked (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[park]] do part park\nReason: parked by a person.\nIts session is kept: resume #6 to go on, rather than dispatching it again.','\n',char(10)));
INSERT INTO results VALUES(7,'NWKWXMRR66AXZNI2PRNWA4CAC6',7,'','1249-1798908129138','',0,1798908132180,'completed','routine','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#7 scout completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[first]] do part first\n\nDONE-first','\n',char(10)));
INSERT INTO results VALUES(8,'F74O2CHEPEDCGSJ6F2WGJICCVK',8,'','1249-1798908129138','',0,1798908132194,'completed','routine','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#8 planner completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[second]] do part second DONE-first\n\nDONE-second','\n',char(10)));
INSERT INTO results VALUES(9,'JBEKNTV3NJRATWPGWC4FXSY6GH',8,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','1249-1798908129138',0,1798908132195,'completed','routine','scripted/main','{"input":2000,"output":200,"cacheRead":0,"cacheWrite":0,"cost":0.009000000000000001}',replace('Workflow w1 (chain of 2 steps) completed (↑2.0k ↓200, $0.0090 in all)\n\n#8 planner completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[second]] do part second {previous}\n\nDONE-second','\n',char(10)));
INSERT INTO results VALUES(10,'R4DPY4FNMD5HNK2CAA6XDGZNSZ',9,'','1249-1798908129138','',0,1798908132258,'completed','routine','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#9 scout completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[left]] do part left\n\nDONE-left','\n',char(10)));
INSERT INTO results VALUES(11,'ZUOXLTUMJSBK22WMC3TIE2NKR3',10,'','1249-1798908129138','',0,1798908132260,'completed','routine','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#10 scout completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[right]] do part right\n\nDONE-right','\n',char(10)));
INSERT INTO results VALUES(12,'KGWAGHVC7DFNSWKXADGRNYTNZS',11,'','1249-1798908129138','',0,1798908132271,'completed','routine','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#11 planner completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[sum]] do part sum ## Task 1 (#9 scout): [[left]] do part left DONE-left ## Ta…\n\nDONE-sum','\n',char(10)));
INSERT INTO results VALUES(13,'MQGHUA2KKWE23V3PVQXHR2IL73',11,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','1249-1798908129138',0,1798908132272,'completed','routine','scripted/main','{"input":3000,"output":300,"cacheRead":0,"cacheWrite":0,"cost":0.013500000000000002}',replace('Workflow w2 (reduction of 2 tasks) completed (↑3.0k ↓300, $0.0135 in all)\n\n#11 planner completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[sum]] do part sum {results}\n\nDONE-sum','\n',char(10)));
INSERT INTO results VALUES(14,'XHO42YBWCRJIBM7USK7YXOYTH7',13,'','1249-1798908129138','',0,1798908132738,'completed','routine','scripted/main','{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0}',replace('#13 advisor completed (scripted/main, ↑1.0k ↓100, $0.0045, 100ms): [[consult]] do part consult\n\nDONE-consult','\n',char(10)));
INSERT INTO results VALUES(15,'7BAAPKIM2D5JIHMTJLXGWQVP2U',12,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','1249-1798908129138',0,1798908132745,'completed','routine','scripted/main','{"input":3000,"output":300,"cacheRead":0,"cacheWrite":0,"cost":0.013500000000000002}',replace('#12 planner completed (scripted/main, ↑2.0k ↓200, $0.0090, 400ms): [[asker]] do part asker\nNote: It consulted #13 advisor, for $0.0045 more.\n\nDONE-asker','\n',char(10)));
INSERT INTO results VALUES(16,'IMDT3FIICJYYFQPXWN2WF3WZOY',1,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','',1,1798908132796,'completed','routine','scripted/main','{"input":1000,"output":100,"cacheRead":0,"cacheWrite":0,"cost":0.0045000000000000005}',replace('#1 scout completed (scripted/main, ↑3.0k ↓300, $0.0135, 0s): [[map]] do part map\n\nDONE-map','\n',char(10)));
INSERT INTO results VALUES(17,'3A766UM6E6MPYIWNPZJMPLBWE3',14,'01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138','',1,1798908132865,'completed','routine','scripted/main','{"input":1000,"output":100,"cacheRead":0,"cacheWrite":0,"cost":0.0045000000000000005}',replace('#14 scout completed (scripted/main, ↑1.0k ↓100, $0.0045, 0s): [[undelivered]] do part undelivered\n\nDONE-undelivered','\n',char(10)));
CREATE TABLE trust (
  project TEXT PRIMARY KEY,
  digest  TEXT NOT NULL,
  at      INTEGER NOT NULL
) STRICT;
INSERT INTO trust VALUES('/home/user/project','0ccf00684876c21afd43aecebd341518b422efb723c4034a93d0936d63ade038',1798908129100);
CREATE TABLE spend (
  day         TEXT NOT NULL,
  cut         TEXT NOT NULL,
  name        TEXT NOT NULL,
  requests    INTEGER NOT NULL,
  input       INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cost        REAL NOT NULL,
  PRIMARY KEY (cut, day, name)
) STRICT, WITHOUT ROWID;
INSERT INTO spend VALUES('2027-01-02','model','scripted/main',19,19000,1900,0,0,0.085500000000000048183);
INSERT INTO spend VALUES('2027-01-02','outcome','answered',12,12000,1200,0,0,0.054000000000000006328);
INSERT INTO spend VALUES('2027-01-02','outcome','kept',2,2000,200,0,0,0.0090000000000000010547);
INSERT INTO spend VALUES('2027-01-02','outcome','landed',2,2000,200,0,0,0.0090000000000000010547);
INSERT INTO spend VALUES('2027-01-02','outcome','unfinished',3,3000,300,0,0,0.013500000000000001582);
INSERT INTO spend VALUES('2027-01-02','project','/home/user/project',19,19000,1900,0,0,0.085500000000000048183);
INSERT INTO spend VALUES('2027-01-02','role','advisor',1,1000,100,0,0,0.0045000000000000005273);
INSERT INTO spend VALUES('2027-01-02','role','artisan',6,6000,600,0,0,0.027000000000000003164);
INSERT INTO spend VALUES('2027-01-02','role','planner',4,4000,400,0,0,0.018000000000000002109);
INSERT INTO spend VALUES('2027-01-02','role','scout',8,8000,800,0,0,0.036000000000000004218);
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','tasks','tasks',0,'CREATE VIRTUAL TABLE tasks USING fts5 (task, content = runs, content_rowid = id, detail = none, columnsize = 0)');
CREATE TABLE IF NOT EXISTS 'tasks_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO tasks_data VALUES(1,X'115a');
INSERT INTO tasks_data VALUES(10,X'0000000002021100021101010101010000');
INSERT INTO tasks_data VALUES(137438953473,X'000000190330646f1101047061727411010671756575656411040507');
INSERT INTO tasks_data VALUES(2336462209025,X'000000cd0230310b0201300b0101320b0101390b010561736b65720c0108636f6e666c69637403040473756c740d0102646f0101010101010101010101010101010103026e65080301046661696c04020469727374070101046c616e64020503696e67100203656674090201036d61700101047061726b0604017401010101010101010101010101010101010572696768740a010206756e6e696e670f010573636f75740b020565636f6e64080203746f70050202756d0b01047461736b0b010b756e64656c6976657265640e0404040404080b071406070807060706071309090808060507');
CREATE TABLE IF NOT EXISTS 'tasks_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO tasks_idx VALUES(1,X'',2);
INSERT INTO tasks_idx VALUES(17,X'',2);
CREATE TABLE IF NOT EXISTS 'tasks_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO tasks_config VALUES('version',4);
CREATE TABLE workflows (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  kind       TEXT NOT NULL,
  width      INTEGER NOT NULL,
  lease      TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  state      TEXT NOT NULL,
  parent     TEXT NOT NULL,
  pi         TEXT NOT NULL,
  bearer     INTEGER NOT NULL,
  key        TEXT NOT NULL,
  ended_at   INTEGER NOT NULL,
  reason     TEXT NOT NULL,
  later      TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO workflows VALUES(1,'chain',1,'368609c14b054a8ccd07338699dc881d33d17db1ae38f14b377eff9c45ff524b',1798908132168,'completed','01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138',8,'',1798908132195,'','[{"run":{"id":0,"agent":"planner","task":"[[second]] do part second {previous}","cwd":"/home/user/project","project":"/home/user/project","isolation":"shared","tools":["read","grep","find","ls"],"parent":"01a2d747-b10a-74a0-b757-b449573ef473","step":2,"conducted":true,"state":"queued","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":"none"},"createdAt":"2027-01-02T16:42:12.168826664Z"},"orders":{"rolePrompt":"You are a planner. An agent that has seen none of this code will carry out your plan, so every step must stand on its own. You change nothing.\n\nFindings in your brief are leads: open the files that the plan depends on. Prefer the smallest change that meets the goal, and what the project already has to anything new. Order the steps so that the project works after each. Settle small doubts yourself and say what you chose.\n\nConsult `advisor` only when you are really stuck. Give it your role, the exact question, the files and what you tried. The decision stays yours.\n\nYour last message is all that the caller gets. Keep it under 40 lines, in this form:\n\nGoal: one sentence, with what is out of scope.\nSteps: numbered; for each, the paths, the change and how to tell that it works.\nChecks: the commands that prove the whole.\nRisks: assumptions and open decisions, if any.","consults":["advisor"],"team":{"advisor":{"run":{"id":0,"agent":"advisor","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong."},"about":"Gives a second opinion on a hard decision or a dead end, with one recommendation."}}}}]');
INSERT INTO workflows VALUES(2,'reduction',2,'d3b05b152de21f5076645673b3784ace60feab180fdc4dca943b47ad4bc22f38',1798908132241,'completed','01a2d747-b10a-74a0-b757-b449573ef473','1249-1798908129138',11,'',1798908132272,'','[{"run":{"id":0,"agent":"planner","task":"[[sum]] do part sum {results}","cwd":"/home/user/project","project":"/home/user/project","isolation":"shared","tools":["read","grep","find","ls"],"parent":"01a2d747-b10a-74a0-b757-b449573ef473","step":3,"conducted":true,"state":"queued","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":"none"},"createdAt":"2027-01-02T16:42:12.241156989Z"},"orders":{"rolePrompt":"You are a planner. An agent that has seen none of this code will carry out your plan, so every step must stand on its own. You change nothing.\n\nFindings in your brief are leads: open the files that the plan depends on. Prefer the smallest change that meets the goal, and what the project already has to anything new. Order the steps so that the project works after each. Settle small doubts yourself and say what you chose.\n\nConsult `advisor` only when you are really stuck. Give it your role, the exact question, the files and what you tried. The decision stays yours.\n\nYour last message is all that the caller gets. Keep it under 40 lines, in this form:\n\nGoal: one sentence, with what is out of scope.\nSteps: numbered; for each, the paths, the change and how to tell that it works.\nChecks: the commands that prove the whole.\nRisks: assumptions and open decisions, if any.","consults":["advisor"],"team":{"advisor":{"run":{"id":0,"agent":"advisor","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong."},"about":"Gives a second opinion on a hard decision or a dead end, with one recommendation."}}}}]');
INSERT INTO workflows VALUES(3,'chain',1,'fae969df47a15b3fc17aaab8187cb2010097e9260b5ba8c4ccccfb3f4b32bac9',1798908132882,'running','','',0,'',0,'','[{"run":{"id":0,"agent":"reviewer","task":"[[later]] do part later {previous}","cwd":"/home/user/project","project":"/home/user/project","isolation":"shared","tools":["read","grep","find","ls"],"parent":"","step":2,"conducted":true,"state":"queued","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":"none"},"createdAt":"2027-01-02T16:42:12.882593771Z"},"orders":{"rolePrompt":"You are a reviewer. You are handed a goal and a diff, and you decide whether the change meets the goal without breaking anything. You change nothing and can run nothing.\n\nRead the code around each hunk, its callers and its tests. Look for wrong results, lost data, missing cases and tests that prove nothing. Report only what this change causes, and only with an input that shows it. Taste is no finding.\n\nHave `validator` settle a serious claim that you cannot confirm. Consult `advisor` only when you are really stuck. Give it your role, the exact question, the files and what you tried. The decision stays yours.\n\nYour last message is all that the caller gets. Keep it under 35 lines, in this form:\n\nVerdict: \"ship\" or \"fix first\", and why, in one sentence.\nMust fix: worst first; `path:lines`, what goes wrong and when, and the fix. Or \"nothing\".\nConsider: at most three smaller points.\nNot checked: what you could not see or confirm.","diff":true,"consults":["advisor","validator"],"team":{"advisor":{"run":{"id":0,"agent":"advisor","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"high","thinkingFrom":"the role''s default","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are an advisor. Another agent is stuck or about to make a costly choice, and it stays the owner of the work. You change nothing.\n\nRead the files that it names before you judge, and test its account against them: the mistake is often in what it takes for granted. Answer the question that was asked. If that is the wrong question, say so first. Choose; do not list options.\n\nYour last message is all that the caller gets. Keep it under 25 lines, in this form:\n\nAssessment: what is really going on, with `path:lines`.\nInspect next: at most three places or checks that would settle the doubt.\nRecommendation: one course of action, and why it beats the next best.\nRisks: what would make it wrong."},"about":"Gives a second opinion on a hard decision or a dead end, with one recommendation."},"validator":{"run":{"id":0,"agent":"validator","task":"","cwd":"","project":"/home/user/project","isolation":"","tools":["read","grep","find","ls"],"parent":"","state":"","attempt":0,"model":"scripted/main","modelFrom":"the parent","thinking":"medium","thinkingFrom":"the parent","usage":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0,"cost":0},"context":{"tokens":0,"window":0},"edits":{"fate":""},"createdAt":"0001-01-01T00:00:00Z"},"orders":{"rolePrompt":"You are a validator. You get one claim, and you try to disprove it. Follow the real path from an entry point to the lines in question, and look for the guard, caller or test that would make the claim false. You change nothing, can run nothing, and look into nothing else.\n\nYour last message is all that the caller gets. Keep it under 15 lines, in this form:\n\nVerdict: \"confirmed\", \"disproved\" or \"cannot tell\".\nEvidence: the chain of `path:lines` that decides it.\nTrigger: if confirmed, the input or state that shows it. If you cannot tell, the one check that would."},"about":"Confirms or disproves one claim about the code."}}}}]');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('goose_db_version',4);
INSERT INTO sqlite_sequence VALUES('runs',17);
INSERT INTO sqlite_sequence VALUES('workflows',3);
CREATE UNIQUE INDEX runs_lease ON runs (lease, lease_variant) WHERE state IN ('queued', 'running', 'landing', 'parked');
CREATE INDEX runs_state ON runs (state);
CREATE INDEX runs_fate ON runs (fate);
CREATE INDEX runs_project ON runs (project);
CREATE INDEX runs_ended ON runs (ended_at);
CREATE INDEX runs_unswept ON runs (swept, project, ended_at) WHERE swept < 2;
CREATE INDEX moments_run ON moments (run);
CREATE INDEX moments_at ON moments (at);
CREATE INDEX charges_run ON charges (run);
CREATE INDEX charges_at ON charges (at);
CREATE INDEX results_run ON results (run);
CREATE INDEX results_pending ON results (parent) WHERE pending;
CREATE VIEW spending AS SELECT * FROM spend;
CREATE TRIGGER spending_adds INSTEAD OF INSERT ON spending BEGIN
  INSERT INTO spend VALUES (new.day, new.cut, new.name, new.requests, new.input, new.output, new.cache_read, new.cache_write, new.cost)
  ON CONFLICT DO UPDATE SET requests = requests + new.requests, input = input + new.input, output = output + new.output,
    cache_read = cache_read + new.cache_read, cache_write = cache_write + new.cache_write, cost = cost + new.cost;
END;
CREATE TRIGGER charge_counts AFTER UPDATE OF day ON charges BEGIN
  INSERT INTO spending
  SELECT new.day, cut.column1, CASE cut.column1 WHEN 'project' THEN project WHEN 'role' THEN agent WHEN 'model' THEN new.model ELSE outcome END,
         1, new.input, new.output, new.cache_read, new.cache_write, new.cost
  FROM runs, (VALUES ('project'), ('role'), ('model'), ('outcome')) AS cut WHERE id = new.run;
END;
CREATE TRIGGER charge_gets_day AFTER INSERT ON charges BEGIN
  UPDATE charges SET day = date(at / 1000, 'unixepoch', 'localtime') WHERE id = new.id;
END;
CREATE TRIGGER outcome_moves_spend AFTER UPDATE OF state, fate ON runs WHEN old.outcome != new.outcome BEGIN
  INSERT INTO spending
  SELECT day, 'outcome', iif(way.column1 > 0, new.outcome, old.outcome), way.column1 * count(*), way.column1 * sum(input), way.column1 * sum(output),
         way.column1 * sum(cache_read), way.column1 * sum(cache_write), way.column1 * sum(cost)
  FROM charges, (VALUES (-1), (1)) AS way WHERE run = new.id GROUP BY day, way.column1;
END;
CREATE INDEX runs_agent ON runs (agent);
CREATE INDEX runs_failed ON runs (ended_at) WHERE state = 'failed';
CREATE INDEX runs_history ON runs (id, state, fate, agent, project);
CREATE TRIGGER task_is_indexed AFTER INSERT ON runs BEGIN
  INSERT INTO tasks (rowid, task) VALUES (new.id, new.task);
END;
CREATE INDEX workflows_state ON workflows (state);
CREATE INDEX runs_caller ON runs (caller) WHERE caller != 0;
CREATE UNIQUE INDEX runs_step ON runs (workflow, step) WHERE workflow != 0;
PRAGMA writable_schema=OFF;
COMMIT;
